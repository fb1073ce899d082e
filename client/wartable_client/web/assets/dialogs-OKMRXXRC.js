import{a as o,b as r,c as m,d as p,e as t}from"./chunk-LBDDHDBO.js";import"./chunk-23ZMOOOT.js";import"./chunk-J5QIPWIG.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
