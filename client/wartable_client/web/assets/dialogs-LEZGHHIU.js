import{a as o,b as r,c as m,d as p,e as t}from"./chunk-BAQWQUTQ.js";import"./chunk-XCV6WZM7.js";import"./chunk-US73ATG3.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
