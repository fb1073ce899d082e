import{a as o,b as r,c as m}from"./chunk-ZUCHAFB4.js";import"./chunk-G5ZLNS2O.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
