import{x as o,y as r}from"./chunk-2FYHS7E2.js";import"./chunk-OAFC4VAS.js";export{r as Lobby,o as SpectatorControls};
