import{a as o,b as r,c as m,d as p,e as t}from"./chunk-ILVBMWBB.js";import"./chunk-ZUCHAFB4.js";import"./chunk-G5ZLNS2O.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
