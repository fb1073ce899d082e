import{x as o,y as r}from"./chunk-75CKUGPC.js";import"./chunk-PX477NIK.js";export{r as Lobby,o as SpectatorControls};
