import{a as o,b as r,c as m}from"./chunk-ZJVK7KN6.js";import"./chunk-Q4S6YFKQ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
