import{a as o,b as r,c as m}from"./chunk-D46VRJ7X.js";import"./chunk-T2QJFWNJ.js";import"./chunk-LC5VMLJV.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
