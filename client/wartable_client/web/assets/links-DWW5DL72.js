import{a as o,b as r,c as m}from"./chunk-OM4QZOS2.js";import"./chunk-QTNC2GSV.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
