import{a as o,b as r,c as m,d as p,e as t}from"./chunk-QBYIKAQY.js";import"./chunk-2AD5OJBU.js";import"./chunk-ZXGRSNAT.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
