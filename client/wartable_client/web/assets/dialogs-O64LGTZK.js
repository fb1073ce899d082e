import{a as o,b as r,c as m,d as p,e as t}from"./chunk-2GQI6OQN.js";import"./chunk-TQBSJLHA.js";import"./chunk-HGIFGIYQ.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
