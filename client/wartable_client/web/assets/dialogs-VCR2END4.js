import{a as o,b as r,c as m,d as p,e as t}from"./chunk-B4IXJNDJ.js";import"./chunk-DLVGG57D.js";import"./chunk-NOCJBWNK.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
