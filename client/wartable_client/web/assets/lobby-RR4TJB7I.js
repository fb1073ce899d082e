import{x as o,y as r}from"./chunk-27MSSEDD.js";import"./chunk-JHBYNIGJ.js";export{r as Lobby,o as SpectatorControls};
