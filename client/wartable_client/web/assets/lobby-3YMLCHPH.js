import{t as o}from"./chunk-VROD2SUN.js";import"./chunk-QTNC2GSV.js";export{o as Lobby};
