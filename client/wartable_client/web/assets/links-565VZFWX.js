import{a as o,b as r,c as m}from"./chunk-XUAGJVUS.js";import"./chunk-YBYRHUHO.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
