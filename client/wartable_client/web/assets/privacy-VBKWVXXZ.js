import{c as o,d as r}from"./chunk-DA574W6O.js";import"./chunk-T2QJFWNJ.js";import"./chunk-LC5VMLJV.js";export{r as PrivacyButton,o as openPrivacy};
