import{a as o,b as r,c as m,d as p,e as t}from"./chunk-R6ZUIZJ2.js";import"./chunk-IEEVZCBB.js";import"./chunk-Y5EKSOD2.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
