import{c as o,d as r}from"./chunk-S476OH4Y.js";import"./chunk-2JJ5O4NK.js";export{r as PrivacyButton,o as openPrivacy};
