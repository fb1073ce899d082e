import{a as o,b as r,c as m}from"./chunk-62SFZAOK.js";import"./chunk-AC5H6L5L.js";import"./chunk-BBCZYAHJ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
