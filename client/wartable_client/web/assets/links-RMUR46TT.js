import{a as o,b as r,c as m}from"./chunk-WXJNLPHN.js";import"./chunk-2FYHS7E2.js";import"./chunk-OAFC4VAS.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
