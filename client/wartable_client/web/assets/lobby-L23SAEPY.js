import{x as o,y as r}from"./chunk-37OAYE4K.js";import"./chunk-SEF5QE3Y.js";export{r as Lobby,o as SpectatorControls};
