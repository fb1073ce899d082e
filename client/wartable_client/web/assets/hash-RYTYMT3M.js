import{a as o,b as r}from"./chunk-O2OHWQTA.js";import"./chunk-SEF5QE3Y.js";export{r as sha256Bytes,o as sha256Hex};
