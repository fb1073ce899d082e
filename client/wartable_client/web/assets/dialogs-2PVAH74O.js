import{a as o,b as r,c as m,d as p,e as t}from"./chunk-WM6BND2T.js";import"./chunk-LH7DOGCS.js";import"./chunk-23QFJFIR.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
