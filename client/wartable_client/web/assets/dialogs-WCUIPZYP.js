import{a as o,b as r,c as m,d as p,e as t}from"./chunk-36SS5EMA.js";import"./chunk-ZJVK7KN6.js";import"./chunk-Q4S6YFKQ.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
