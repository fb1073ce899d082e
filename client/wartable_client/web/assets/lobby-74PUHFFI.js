import{x as o,y as r}from"./chunk-YMUSTS3O.js";import"./chunk-MUQITDDG.js";export{r as Lobby,o as SpectatorControls};
