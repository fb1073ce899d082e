import{x as o}from"./chunk-ZCF736Y2.js";import"./chunk-JVJ7BX5K.js";export{o as SpectatorControls};
