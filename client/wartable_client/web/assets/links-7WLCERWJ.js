import{a as o,b as r,c as m}from"./chunk-WFHRDDX6.js";import"./chunk-FLIC5Y7O.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
