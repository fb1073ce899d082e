import{a as o,b as r,c as m}from"./chunk-FFND36Z5.js";import"./chunk-YMUSTS3O.js";import"./chunk-MUQITDDG.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
