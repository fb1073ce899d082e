import{a as o,b as r,c as m}from"./chunk-W7UEEILE.js";import"./chunk-6ELJFFNH.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
