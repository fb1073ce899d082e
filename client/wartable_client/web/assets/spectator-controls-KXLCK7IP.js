import{x as o}from"./chunk-YNE34RYE.js";import"./chunk-WCB7L2S4.js";export{o as SpectatorControls};
