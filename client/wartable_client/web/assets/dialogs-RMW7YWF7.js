import{a as o,b as r,c as m,d as p,e as t}from"./chunk-ZGWZGUVX.js";import"./chunk-WZVWSI7V.js";import"./chunk-6UKEQQQK.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
