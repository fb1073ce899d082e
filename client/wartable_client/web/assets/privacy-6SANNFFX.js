import{c as o,d as r}from"./chunk-N6DUULJC.js";import"./chunk-PRGTESYE.js";export{r as PrivacyButton,o as openPrivacy};
