import{a as o,b as r,c as m}from"./chunk-23ZMOOOT.js";import"./chunk-J5QIPWIG.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
