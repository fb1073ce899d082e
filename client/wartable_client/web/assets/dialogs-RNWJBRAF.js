import{a as o,b as r,c as m,d as p,e as t}from"./chunk-ZBJZ6VAM.js";import"./chunk-5O5DROIC.js";import"./chunk-4QQYIGYG.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
