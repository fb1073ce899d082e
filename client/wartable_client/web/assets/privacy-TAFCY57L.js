import{c as o,d as r}from"./chunk-W4EI7KJP.js";import"./chunk-75CKUGPC.js";import"./chunk-PX477NIK.js";export{r as PrivacyButton,o as openPrivacy};
