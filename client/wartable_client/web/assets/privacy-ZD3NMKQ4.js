import{c as o,d as r}from"./chunk-726ONI73.js";import"./chunk-T3FRQPST.js";export{r as PrivacyButton,o as openPrivacy};
