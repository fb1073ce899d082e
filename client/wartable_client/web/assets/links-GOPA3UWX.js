import{a as o,b as r,c as m}from"./chunk-I4SIUEEY.js";import"./chunk-2JJ5O4NK.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
