import{a as o,b as r,c as m,d as p,e as t}from"./chunk-KGGW3DW6.js";import"./chunk-TIN4O77Q.js";import"./chunk-RLF2HMON.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
