import{a as o,b as r,c as m,d as p,e as t}from"./chunk-MA4PFRN3.js";import"./chunk-CQ5MIPRN.js";import"./chunk-S5OY4PHX.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
