import{x as o,y as r}from"./chunk-YNE34RYE.js";import"./chunk-WCB7L2S4.js";export{r as Lobby,o as SpectatorControls};
