import{a as o,b as r,c as m}from"./chunk-VWX26SKW.js";import"./chunk-BUEI5IDS.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
