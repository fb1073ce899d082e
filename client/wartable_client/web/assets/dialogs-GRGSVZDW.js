import{a as o,b as r,c as m,d as p,e as t}from"./chunk-G6IT426W.js";import"./chunk-QAROS6UZ.js";import"./chunk-WOVC6V67.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
