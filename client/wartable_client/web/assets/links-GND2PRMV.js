import{a as o,b as r,c as m}from"./chunk-F34XSMRU.js";import"./chunk-T3FRQPST.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
