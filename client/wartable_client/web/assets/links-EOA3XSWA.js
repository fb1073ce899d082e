import{a as o,b as r,c as m}from"./chunk-IEEVZCBB.js";import"./chunk-Y5EKSOD2.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
