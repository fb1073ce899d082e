import{a as o,b as r,c as m}from"./chunk-PP5Q3NRS.js";import"./chunk-S3DAILC7.js";import"./chunk-D45UI5YI.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
