import{c as o,d as r}from"./chunk-3ZRBQOMJ.js";import"./chunk-ODXJZMXT.js";export{r as PrivacyButton,o as openPrivacy};
