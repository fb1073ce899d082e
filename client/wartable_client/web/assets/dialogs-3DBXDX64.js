import{a as o,b as r,c as m,d as p,e as t}from"./chunk-XDBX4EKR.js";import"./chunk-XUAGJVUS.js";import"./chunk-YBYRHUHO.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
