import{c as o,d as r}from"./chunk-RNOPZUD3.js";import"./chunk-YBYRHUHO.js";export{r as PrivacyButton,o as openPrivacy};
