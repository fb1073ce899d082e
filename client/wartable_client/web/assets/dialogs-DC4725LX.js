import{a as o,b as r,c as m,d as p,e as t}from"./chunk-OYJWENUW.js";import"./chunk-U3WCN3J6.js";import"./chunk-5DEO425Y.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
