import{a as o,b as r,c as m,d as p,e as t}from"./chunk-6SNM7CMU.js";import"./chunk-UTLFOC7V.js";import"./chunk-4XQMT46P.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
