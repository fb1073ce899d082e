import{a as o,b as r,c as m}from"./chunk-4777RVL2.js";import"./chunk-HGSYXGMI.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
