import{a as o,b as r,c as m}from"./chunk-TQBSJLHA.js";import"./chunk-HGIFGIYQ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
