import{a as o,b as r,c as m,d as p,e as t}from"./chunk-OQ73X6PI.js";import"./chunk-VE2DQQG2.js";import"./chunk-IITCSESU.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
