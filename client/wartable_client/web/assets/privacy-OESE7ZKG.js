import{c as o,d as r}from"./chunk-62SLCWVU.js";import"./chunk-TMYW7JYI.js";export{r as PrivacyButton,o as openPrivacy};
