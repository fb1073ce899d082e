import{x as o,y as r}from"./chunk-S3DAILC7.js";import"./chunk-D45UI5YI.js";export{r as Lobby,o as SpectatorControls};
