import{a as o,b as r,c as m}from"./chunk-5O5DROIC.js";import"./chunk-4QQYIGYG.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
