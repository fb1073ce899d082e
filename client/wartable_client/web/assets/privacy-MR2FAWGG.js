import{c as o,d as r}from"./chunk-5ULPXFS2.js";import"./chunk-L4WUKBLX.js";export{r as PrivacyButton,o as openPrivacy};
