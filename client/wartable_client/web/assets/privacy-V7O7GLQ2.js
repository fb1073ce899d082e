import{c as o,d as r}from"./chunk-MEKOGZFN.js";import"./chunk-2LTLJGRW.js";export{r as PrivacyButton,o as openPrivacy};
