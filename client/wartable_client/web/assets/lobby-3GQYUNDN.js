import{x as o,y as r}from"./chunk-6J2ZPSBX.js";import"./chunk-VUOALSVH.js";export{r as Lobby,o as SpectatorControls};
