import{a as o,b as r,c as m}from"./chunk-Y4ZWFTV7.js";import"./chunk-ODXJZMXT.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
