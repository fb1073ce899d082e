import{c as o,d as r}from"./chunk-44LZ5QGQ.js";import"./chunk-QTNC2GSV.js";export{r as PrivacyButton,o as openPrivacy};
