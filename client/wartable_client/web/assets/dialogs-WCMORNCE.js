import{a as o,b as r,c as m,d as p,e as t}from"./chunk-JS7UDLHC.js";import"./chunk-3L5KGCVR.js";import"./chunk-572ZQ5DM.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
