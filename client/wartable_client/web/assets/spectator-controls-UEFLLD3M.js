import{x as o}from"./chunk-UYWJRZPW.js";import"./chunk-MSA74DUG.js";export{o as SpectatorControls};
