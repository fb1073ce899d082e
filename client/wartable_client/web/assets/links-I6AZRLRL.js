import{a as o,b as r,c as m}from"./chunk-WINEYWGW.js";import"./chunk-SXIYTVZO.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
