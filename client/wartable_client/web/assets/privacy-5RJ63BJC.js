import{c as o,d as r}from"./chunk-RE52MEDH.js";import"./chunk-HCO3GD5F.js";export{r as PrivacyButton,o as openPrivacy};
