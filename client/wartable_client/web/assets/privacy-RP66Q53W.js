import{c as o,d as r}from"./chunk-D4O7PUB5.js";import"./chunk-27MSSEDD.js";import"./chunk-JHBYNIGJ.js";export{r as PrivacyButton,o as openPrivacy};
