import{a as o,b as r,c as m}from"./chunk-X7ELY6MT.js";import"./chunk-OD6ZKT52.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
