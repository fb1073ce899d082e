import{c as o,d as r}from"./chunk-P3E6RM67.js";import"./chunk-LJGUJNJH.js";export{r as PrivacyButton,o as openPrivacy};
