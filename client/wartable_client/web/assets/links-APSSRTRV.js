import{a as o,b as r,c as m}from"./chunk-5WN33RTZ.js";import"./chunk-C7EFPGQP.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
