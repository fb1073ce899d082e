import{c as o,d as r}from"./chunk-NBHGLLFS.js";import"./chunk-ZCF736Y2.js";import"./chunk-JVJ7BX5K.js";export{r as PrivacyButton,o as openPrivacy};
