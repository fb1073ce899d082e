import{a as o,b as r,c as m}from"./chunk-PQHQJJTU.js";import"./chunk-LMEM3O3J.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
