import{a as o,b as r,c as m}from"./chunk-LLITFPYV.js";import"./chunk-UYWJRZPW.js";import"./chunk-MSA74DUG.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
