import{a as o,b as r,c as m}from"./chunk-W7W2ZNR6.js";import"./chunk-BSNLRS7E.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
