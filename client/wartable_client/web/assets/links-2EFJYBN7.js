import{a as o,b as r,c as m}from"./chunk-AZQVIUS2.js";import"./chunk-PV2OAYTN.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
