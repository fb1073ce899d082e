import{a as o,b as r,c as m}from"./chunk-MNEMKJ3E.js";import"./chunk-6J2ZPSBX.js";import"./chunk-VUOALSVH.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
