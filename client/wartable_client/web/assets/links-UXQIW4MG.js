import{a as o,b as r,c as m}from"./chunk-UIC7NYCM.js";import"./chunk-BHZWUNEF.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
