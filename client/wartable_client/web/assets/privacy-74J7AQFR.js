import{c as o,d as r}from"./chunk-L736WRPA.js";import"./chunk-2FYHS7E2.js";import"./chunk-OAFC4VAS.js";export{r as PrivacyButton,o as openPrivacy};
