import{c as o,d as r}from"./chunk-U6RJROEV.js";import"./chunk-PV2OAYTN.js";export{r as PrivacyButton,o as openPrivacy};
