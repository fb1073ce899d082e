import{a as o,b as r,c as m,d as p,e as t}from"./chunk-I6P5ZFN5.js";import"./chunk-PQHQJJTU.js";import"./chunk-LMEM3O3J.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
