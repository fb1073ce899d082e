import{a as o,b as r,c as m}from"./chunk-3L5KGCVR.js";import"./chunk-572ZQ5DM.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
