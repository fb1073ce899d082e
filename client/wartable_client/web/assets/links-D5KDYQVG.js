import{a as o,b as r,c as m}from"./chunk-C3GC33CN.js";import"./chunk-ME5D3CNZ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
