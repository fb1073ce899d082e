import{c as o,d as r}from"./chunk-KCQNGHJ4.js";import"./chunk-AC5H6L5L.js";import"./chunk-BBCZYAHJ.js";export{r as PrivacyButton,o as openPrivacy};
