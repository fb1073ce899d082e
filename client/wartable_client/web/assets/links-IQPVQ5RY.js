import{a as o,b as r,c as m}from"./chunk-NKZJD6LA.js";import"./chunk-ESPVZ77K.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
