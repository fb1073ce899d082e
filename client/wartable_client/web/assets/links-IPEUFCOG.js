import{a as o,b as r,c as m}from"./chunk-M6IEOCZB.js";import"./chunk-5DDSS75S.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
