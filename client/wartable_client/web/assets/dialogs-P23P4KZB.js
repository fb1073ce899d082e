import{a as o,b as r,c as m,d as p,e as t}from"./chunk-HLM2A7C5.js";import"./chunk-KVVXRDDH.js";import"./chunk-FE4U7LPF.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
