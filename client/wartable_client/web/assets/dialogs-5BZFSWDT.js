import{a as o,b as r,c as m,d as p,e as t}from"./chunk-UQFK22MV.js";import"./chunk-WINEYWGW.js";import"./chunk-SXIYTVZO.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
