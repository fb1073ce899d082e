import{a as o,b as r,c as m}from"./chunk-KKL6UXOC.js";import"./chunk-3N5SEJX4.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
