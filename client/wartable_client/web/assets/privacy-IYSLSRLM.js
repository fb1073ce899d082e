import{c as o,d as r}from"./chunk-PIG4KQBV.js";import"./chunk-YMUSTS3O.js";import"./chunk-MUQITDDG.js";export{r as PrivacyButton,o as openPrivacy};
