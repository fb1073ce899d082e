import{x as o}from"./chunk-YCZ6WBPN.js";import"./chunk-FJFQKYFE.js";export{o as SpectatorControls};
