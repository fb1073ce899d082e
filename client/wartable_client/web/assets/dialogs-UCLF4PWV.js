import{a as o,b as r,c as m,d as p,e as t}from"./chunk-PKUPNRVU.js";import"./chunk-5Y6F5HKV.js";import"./chunk-TKF54JYG.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
