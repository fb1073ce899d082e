import{a as o,b as r,c as m}from"./chunk-VE2DQQG2.js";import"./chunk-IITCSESU.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
