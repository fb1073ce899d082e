import{a as o,b as r,c as m}from"./chunk-IYAEE2RJ.js";import"./chunk-ZCF736Y2.js";import"./chunk-JVJ7BX5K.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
