import{a as o,b as r,c as m}from"./chunk-YIILXTFD.js";import"./chunk-TMYW7JYI.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
