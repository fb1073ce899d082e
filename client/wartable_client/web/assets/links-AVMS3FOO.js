import{a as o,b as r,c as m}from"./chunk-3HBPMFI5.js";import"./chunk-6O3GBULQ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
