import{a as o,b as r,c as m,d as p,e as t}from"./chunk-RY3YSPXO.js";import"./chunk-WY3KYYTZ.js";import"./chunk-M4KG5HZA.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
