import{c as o,d as r}from"./chunk-N5WCOE3I.js";import"./chunk-4XQMT46P.js";export{r as PrivacyButton,o as openPrivacy};
