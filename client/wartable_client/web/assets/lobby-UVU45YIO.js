import{x as o,y as r}from"./chunk-UYWJRZPW.js";import"./chunk-MSA74DUG.js";export{r as Lobby,o as SpectatorControls};
