import{c as o,d as r}from"./chunk-C6MMGOZV.js";import"./chunk-OD6ZKT52.js";export{r as PrivacyButton,o as openPrivacy};
