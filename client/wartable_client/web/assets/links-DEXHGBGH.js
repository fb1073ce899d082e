import{a as o,b as r,c as m}from"./chunk-LH7DOGCS.js";import"./chunk-23QFJFIR.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
