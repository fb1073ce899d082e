import{c as o,d as r}from"./chunk-EDMROD4O.js";import"./chunk-5DEO425Y.js";export{r as PrivacyButton,o as openPrivacy};
