import{a as o,b as r,c as m}from"./chunk-EXD2PQ3Q.js";import"./chunk-3GVZ62NP.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
