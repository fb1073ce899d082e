import{x as o}from"./chunk-CULLCITP.js";import"./chunk-46FLWBLZ.js";export{o as SpectatorControls};
