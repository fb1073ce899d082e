import{x as o}from"./chunk-27MSSEDD.js";import"./chunk-JHBYNIGJ.js";export{o as SpectatorControls};
