import{c as o,d as r}from"./chunk-XELZKY5T.js";import"./chunk-3HM43Q4I.js";import"./chunk-MB5DLEKD.js";export{r as PrivacyButton,o as openPrivacy};
