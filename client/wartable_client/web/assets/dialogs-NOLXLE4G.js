import{a as o,b as r,c as m,d as p,e as t}from"./chunk-H2M6IQCZ.js";import"./chunk-VWX26SKW.js";import"./chunk-BUEI5IDS.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
