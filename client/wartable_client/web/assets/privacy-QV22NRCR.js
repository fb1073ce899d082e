import{c as o,d as r}from"./chunk-XMUNXLX6.js";import"./chunk-YCZ6WBPN.js";import"./chunk-FJFQKYFE.js";export{r as PrivacyButton,o as openPrivacy};
