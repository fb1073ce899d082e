import{a as o,b as r,c as m}from"./chunk-5BNN3BFE.js";import"./chunk-YNE34RYE.js";import"./chunk-WCB7L2S4.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
