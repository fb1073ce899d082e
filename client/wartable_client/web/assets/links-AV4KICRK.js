import{a as o,b as r,c as m}from"./chunk-VIYDYMLY.js";import"./chunk-YY7HZKIC.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
