import{a as o,b as r,c as m}from"./chunk-YWQ5KZBW.js";import"./chunk-3HM43Q4I.js";import"./chunk-MB5DLEKD.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
