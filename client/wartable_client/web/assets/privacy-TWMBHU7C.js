import{c as o,d as r}from"./chunk-HWDO4GKN.js";import"./chunk-62LERAAW.js";import"./chunk-PPKX66F7.js";export{r as PrivacyButton,o as openPrivacy};
