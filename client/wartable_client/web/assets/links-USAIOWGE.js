import{a as o,b as r,c as m}from"./chunk-L232TM64.js";import"./chunk-YCZ6WBPN.js";import"./chunk-FJFQKYFE.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
