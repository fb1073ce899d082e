import{c as o,d as r}from"./chunk-N73L2KCP.js";import"./chunk-CULLCITP.js";import"./chunk-46FLWBLZ.js";export{r as PrivacyButton,o as openPrivacy};
