import{x as o}from"./chunk-3HM43Q4I.js";import"./chunk-MB5DLEKD.js";export{o as SpectatorControls};
