import{c as o,d as r}from"./chunk-XGATYT5Q.js";import"./chunk-UYWJRZPW.js";import"./chunk-MSA74DUG.js";export{r as PrivacyButton,o as openPrivacy};
