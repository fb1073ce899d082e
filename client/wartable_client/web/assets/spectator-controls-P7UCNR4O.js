import{x as o}from"./chunk-YMUSTS3O.js";import"./chunk-MUQITDDG.js";export{o as SpectatorControls};
