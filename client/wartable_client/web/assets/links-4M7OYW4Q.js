import{a as o,b as r,c as m}from"./chunk-ABTELPWC.js";import"./chunk-PRGTESYE.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
