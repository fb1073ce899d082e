import{c as o,d as r}from"./chunk-5Q5NZSZN.js";import"./chunk-N6QBQAEN.js";export{r as PrivacyButton,o as openPrivacy};
