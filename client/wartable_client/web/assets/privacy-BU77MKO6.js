import{c as o,d as r}from"./chunk-7RVMYISS.js";import"./chunk-ME5D3CNZ.js";export{r as PrivacyButton,o as openPrivacy};
