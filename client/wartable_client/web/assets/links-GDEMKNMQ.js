import{a as o,b as r,c as m}from"./chunk-DQVIEXOA.js";import"./chunk-27MSSEDD.js";import"./chunk-JHBYNIGJ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
