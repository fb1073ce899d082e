import{x as o}from"./chunk-AC5H6L5L.js";import"./chunk-BBCZYAHJ.js";export{o as SpectatorControls};
