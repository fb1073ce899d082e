import{a as o,b as r,c as m,d as p,e as t}from"./chunk-U44434EP.js";import"./chunk-3HBPMFI5.js";import"./chunk-6O3GBULQ.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
