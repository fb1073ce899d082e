import{a as o,b as r,c as m}from"./chunk-WZVWSI7V.js";import"./chunk-6UKEQQQK.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
