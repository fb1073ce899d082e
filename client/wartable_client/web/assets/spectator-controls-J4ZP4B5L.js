import{x as o}from"./chunk-62LERAAW.js";import"./chunk-PPKX66F7.js";export{o as SpectatorControls};
