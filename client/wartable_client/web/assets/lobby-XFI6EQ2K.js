import{x as o,y as r}from"./chunk-ZCF736Y2.js";import"./chunk-JVJ7BX5K.js";export{r as Lobby,o as SpectatorControls};
