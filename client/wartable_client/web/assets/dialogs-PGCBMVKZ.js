import{a as o,b as r,c as m,d as p,e as t}from"./chunk-FYUDQBKB.js";import"./chunk-RM5N6FOK.js";import"./chunk-NQLWMTY5.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
