import{c as o,d as r}from"./chunk-TRPD6VLZ.js";import"./chunk-J5QIPWIG.js";export{r as PrivacyButton,o as openPrivacy};
