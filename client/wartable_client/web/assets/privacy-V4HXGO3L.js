import{c as o,d as r}from"./chunk-3YW6VSBX.js";import"./chunk-3N5SEJX4.js";export{r as PrivacyButton,o as openPrivacy};
