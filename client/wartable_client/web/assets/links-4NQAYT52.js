import{a as o,b as r,c as m}from"./chunk-Y2UQUIZP.js";import"./chunk-JG2OL6HP.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
