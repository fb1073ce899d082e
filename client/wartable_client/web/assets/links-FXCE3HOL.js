import{a as o,b as r,c as m}from"./chunk-PE75UYMM.js";import"./chunk-75CKUGPC.js";import"./chunk-PX477NIK.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
