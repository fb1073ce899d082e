import{c as o,d as r}from"./chunk-GKCI33PX.js";import"./chunk-R73L2NLN.js";export{r as PrivacyButton,o as openPrivacy};
