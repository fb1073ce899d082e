import{c as o,d as r}from"./chunk-QXBHZCAK.js";import"./chunk-3GVZ62NP.js";export{r as PrivacyButton,o as openPrivacy};
