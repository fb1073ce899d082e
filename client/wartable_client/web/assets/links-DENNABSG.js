import{a as o,b as r,c as m}from"./chunk-2AD5OJBU.js";import"./chunk-ZXGRSNAT.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
