import{x as o,y as r}from"./chunk-62LERAAW.js";import"./chunk-PPKX66F7.js";export{r as Lobby,o as SpectatorControls};
