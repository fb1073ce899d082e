import{t as o}from"./chunk-YJHK4WSD.js";import"./chunk-3GVZ62NP.js";export{o as Lobby};
