import{x as o}from"./chunk-37OAYE4K.js";import"./chunk-SEF5QE3Y.js";export{o as SpectatorControls};
