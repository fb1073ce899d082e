import{a as o,b as r,c as m}from"./chunk-KVVXRDDH.js";import"./chunk-FE4U7LPF.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
