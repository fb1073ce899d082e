import{c as o,d as r}from"./chunk-VU26W76U.js";import"./chunk-YY7HZKIC.js";export{r as PrivacyButton,o as openPrivacy};
