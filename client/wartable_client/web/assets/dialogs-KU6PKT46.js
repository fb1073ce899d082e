import{a as o,b as r,c as m,d as p,e as t}from"./chunk-335JA5QO.js";import"./chunk-QPROV776.js";import"./chunk-L3CTBXVB.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
