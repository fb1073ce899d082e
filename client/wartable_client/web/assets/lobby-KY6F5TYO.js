import{x as o,y as r}from"./chunk-3HM43Q4I.js";import"./chunk-MB5DLEKD.js";export{r as Lobby,o as SpectatorControls};
