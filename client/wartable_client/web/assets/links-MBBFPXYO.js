import{a as o,b as r,c as m}from"./chunk-4VNNYDD6.js";import"./chunk-R73L2NLN.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
