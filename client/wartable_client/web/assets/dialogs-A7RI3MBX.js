import{a as o,b as r,c as m,d as p,e as t}from"./chunk-HYS7PKY6.js";import"./chunk-EJEQO7NJ.js";import"./chunk-AEGP5VPR.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
