import{c as o,d as r}from"./chunk-ZLMQMBVI.js";import"./chunk-BSNLRS7E.js";export{r as PrivacyButton,o as openPrivacy};
