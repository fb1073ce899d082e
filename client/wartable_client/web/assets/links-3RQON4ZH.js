import{a as o,b as r,c as m}from"./chunk-YRBFZGQH.js";import"./chunk-CULLCITP.js";import"./chunk-46FLWBLZ.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
