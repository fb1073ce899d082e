import{a as o,b as r,c as m}from"./chunk-JXKWSNO5.js";import"./chunk-N6QBQAEN.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
