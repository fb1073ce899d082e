import{a as o,b as r,c as m}from"./chunk-DLVGG57D.js";import"./chunk-NOCJBWNK.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
