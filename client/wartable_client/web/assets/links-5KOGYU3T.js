import{a as o,b as r,c as m}from"./chunk-S6F3GOMQ.js";import"./chunk-2LTLJGRW.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
