import{t as o}from"./chunk-3JM3DVR3.js";import"./chunk-2JJ5O4NK.js";export{o as Lobby};
