import{c as o,d as r}from"./chunk-YYP5TAIR.js";import"./chunk-C7EFPGQP.js";export{r as PrivacyButton,o as openPrivacy};
