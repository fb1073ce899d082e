import{c as o,d as r}from"./chunk-7XGP2LRP.js";import"./chunk-YNE34RYE.js";import"./chunk-WCB7L2S4.js";export{r as PrivacyButton,o as openPrivacy};
