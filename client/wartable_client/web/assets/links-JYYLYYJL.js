import{a as o,b as r,c as m}from"./chunk-ZTVC4HLA.js";import"./chunk-AOV3K6B6.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
