import{a as o,b as r,c as m}from"./chunk-5Y6F5HKV.js";import"./chunk-TKF54JYG.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
