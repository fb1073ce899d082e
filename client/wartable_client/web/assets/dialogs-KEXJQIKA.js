import{a as o,b as r,c as m,d as p,e as t}from"./chunk-ZOA4CRJB.js";import"./chunk-BUR2UIEL.js";import"./chunk-Y6G26ZPY.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
