import{a as o,b as r,c as m}from"./chunk-RM5N6FOK.js";import"./chunk-NQLWMTY5.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
