import{c as o,d as r}from"./chunk-X4MZL6P6.js";import"./chunk-6J2ZPSBX.js";import"./chunk-VUOALSVH.js";export{r as PrivacyButton,o as openPrivacy};
