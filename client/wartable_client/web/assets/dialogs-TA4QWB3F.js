import{a as o,b as r,c as m,d as p,e as t}from"./chunk-AVPVZVMF.js";import"./chunk-WFHRDDX6.js";import"./chunk-FLIC5Y7O.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
