import{a as o,b as r,c as m,d as p,e as t}from"./chunk-LHYFEQNV.js";import"./chunk-W7UEEILE.js";import"./chunk-6ELJFFNH.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
