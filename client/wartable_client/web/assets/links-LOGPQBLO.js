import{a as o,b as r,c as m}from"./chunk-QPROV776.js";import"./chunk-L3CTBXVB.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
