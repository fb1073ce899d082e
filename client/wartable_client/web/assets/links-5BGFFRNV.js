import{a as o,b as r,c as m}from"./chunk-EJEQO7NJ.js";import"./chunk-AEGP5VPR.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
