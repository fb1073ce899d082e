import{c as o,d as r}from"./chunk-T444ST5Z.js";import"./chunk-BHZWUNEF.js";export{r as PrivacyButton,o as openPrivacy};
