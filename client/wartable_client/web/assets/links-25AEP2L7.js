import{a as o,b as r,c as m}from"./chunk-4XW7H3K4.js";import"./chunk-L4WUKBLX.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
