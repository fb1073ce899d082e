import{x as o,y as r}from"./chunk-AC5H6L5L.js";import"./chunk-BBCZYAHJ.js";export{r as Lobby,o as SpectatorControls};
