import{a as o,b as r,c as m}from"./chunk-43ZSHND3.js";import"./chunk-62LERAAW.js";import"./chunk-PPKX66F7.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
