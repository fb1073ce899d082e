import{x as o}from"./chunk-75CKUGPC.js";import"./chunk-PX477NIK.js";export{o as SpectatorControls};
