import{a as o,b as r,c as m}from"./chunk-CQ5MIPRN.js";import"./chunk-S5OY4PHX.js";export{m as AddPerson,o as showOwnLink,r as showTheirLink};
