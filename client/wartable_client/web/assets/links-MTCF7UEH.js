import{a as o,b as r,c as m}from"./chunk-SZ6XKRTC.js";import"./chunk-37OAYE4K.js";import"./chunk-SEF5QE3Y.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
