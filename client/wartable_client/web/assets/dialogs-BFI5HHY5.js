import{a as o,b as r,c as m,d as p,e as t}from"./chunk-3DRTNQ4K.js";import"./chunk-NKZJD6LA.js";import"./chunk-ESPVZ77K.js";export{r as Leave,m as PutOutDevice,o as Remove,t as Sitter,p as TurnAway};
