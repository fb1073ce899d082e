import{a as o,b as r,c as m,d as p,e as t}from"./chunk-G7SKB7YO.js";import"./chunk-7RRSDIBK.js";import"./chunk-D5XAEP52.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
