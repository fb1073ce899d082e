import{a as o,b as r,c as m}from"./chunk-PDX6E4C7.js";import"./chunk-HCO3GD5F.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
