import{x as o,y as r}from"./chunk-YCZ6WBPN.js";import"./chunk-FJFQKYFE.js";export{r as Lobby,o as SpectatorControls};
