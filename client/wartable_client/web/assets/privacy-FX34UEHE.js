import{c as o,d as r}from"./chunk-PKYJOX32.js";import"./chunk-37OAYE4K.js";import"./chunk-SEF5QE3Y.js";export{r as PrivacyButton,o as openPrivacy};
