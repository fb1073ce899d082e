import{t as o}from"./chunk-E3WC2GU5.js";import"./chunk-3N5SEJX4.js";export{o as Lobby};
