import{a as o,b as r,c as m}from"./chunk-WY3KYYTZ.js";import"./chunk-M4KG5HZA.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
