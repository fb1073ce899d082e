import{t as o}from"./chunk-GQ462GDK.js";import"./chunk-L4WUKBLX.js";export{o as Lobby};
