import{c as o,d as r}from"./chunk-XMCJ65DI.js";import"./chunk-AOV3K6B6.js";export{r as PrivacyButton,o as openPrivacy};
