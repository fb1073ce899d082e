import{a as o,b as r,c as m,d as p,e as t}from"./chunk-WFFDBJUR.js";import"./chunk-JXKWSNO5.js";import"./chunk-N6QBQAEN.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
