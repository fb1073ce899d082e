import{t as o}from"./chunk-OTWWYOHN.js";import"./chunk-R73L2NLN.js";export{o as Lobby};
