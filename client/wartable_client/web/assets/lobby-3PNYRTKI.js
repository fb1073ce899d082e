import{t as o}from"./chunk-UYZOHD3H.js";import"./chunk-BHZWUNEF.js";export{o as Lobby};
