import{x as o}from"./chunk-2FYHS7E2.js";import"./chunk-OAFC4VAS.js";export{o as SpectatorControls};
