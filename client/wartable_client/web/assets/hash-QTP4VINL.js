import{a as o,b as r}from"./chunk-R3VMP2SV.js";import"./chunk-CORMU7KQ.js";export{r as sha256Bytes,o as sha256Hex};
