import{a as o,b as r,c as m,d as p,e as t}from"./chunk-UINNV7DW.js";import"./chunk-4777RVL2.js";import"./chunk-HGSYXGMI.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
