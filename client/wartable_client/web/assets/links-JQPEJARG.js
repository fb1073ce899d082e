import{a as o,b as r,c as m}from"./chunk-TIN4O77Q.js";import"./chunk-RLF2HMON.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
