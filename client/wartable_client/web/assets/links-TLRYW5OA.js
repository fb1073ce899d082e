import{a as o,b as r,c as m}from"./chunk-XCV6WZM7.js";import"./chunk-US73ATG3.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
