import{x as o}from"./chunk-T2QJFWNJ.js";import"./chunk-LC5VMLJV.js";export{o as SpectatorControls};
