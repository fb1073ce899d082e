import{a as o,b as r,c as m}from"./chunk-4DLMMV6L.js";import"./chunk-LJGUJNJH.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
