import{a as o,b as r,c as m}from"./chunk-QAROS6UZ.js";import"./chunk-WOVC6V67.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
