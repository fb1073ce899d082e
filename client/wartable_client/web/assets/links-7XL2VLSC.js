import{a as o,b as r,c as m}from"./chunk-BUR2UIEL.js";import"./chunk-Y6G26ZPY.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
