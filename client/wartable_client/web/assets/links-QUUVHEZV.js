import{a as o,b as r,c as m}from"./chunk-UTLFOC7V.js";import"./chunk-4XQMT46P.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
