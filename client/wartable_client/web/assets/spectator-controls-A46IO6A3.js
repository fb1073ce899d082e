import{x as o}from"./chunk-6J2ZPSBX.js";import"./chunk-VUOALSVH.js";export{o as SpectatorControls};
