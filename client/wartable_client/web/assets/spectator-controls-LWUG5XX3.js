import{x as o}from"./chunk-S3DAILC7.js";import"./chunk-D45UI5YI.js";export{o as SpectatorControls};
