import{x as o,y as r}from"./chunk-CULLCITP.js";import"./chunk-46FLWBLZ.js";export{r as Lobby,o as SpectatorControls};
