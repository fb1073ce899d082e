import{t as o}from"./chunk-UIZQ3PM7.js";import"./chunk-TMYW7JYI.js";export{o as Lobby};
