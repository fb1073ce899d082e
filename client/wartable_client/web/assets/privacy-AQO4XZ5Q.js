import{c as o,d as r}from"./chunk-NJRFHHLN.js";import"./chunk-M4KG5HZA.js";export{r as PrivacyButton,o as openPrivacy};
