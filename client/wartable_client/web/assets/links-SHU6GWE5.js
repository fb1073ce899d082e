import{a as o,b as r,c as m}from"./chunk-7RRSDIBK.js";import"./chunk-D5XAEP52.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
