import{x as o,y as r}from"./chunk-T2QJFWNJ.js";import"./chunk-LC5VMLJV.js";export{r as Lobby,o as SpectatorControls};
