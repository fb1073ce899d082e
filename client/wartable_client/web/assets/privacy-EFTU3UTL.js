import{c as o,d as r}from"./chunk-UZ34D6QD.js";import"./chunk-S3DAILC7.js";import"./chunk-D45UI5YI.js";export{r as PrivacyButton,o as openPrivacy};
