import{a as o,b as r,c as m}from"./chunk-U3WCN3J6.js";import"./chunk-5DEO425Y.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
