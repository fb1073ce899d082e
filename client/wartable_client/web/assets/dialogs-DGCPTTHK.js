import{a as o,b as r,c as m,d as p,e as t}from"./chunk-YWNDKVIH.js";import"./chunk-M6IEOCZB.js";import"./chunk-5DDSS75S.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
