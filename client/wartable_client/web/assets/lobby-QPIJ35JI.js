import{t as o}from"./chunk-XVPOC6WX.js";import"./chunk-ODXJZMXT.js";export{o as Lobby};
