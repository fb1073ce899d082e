import{Vb as t,W as o}from"./chunk-JG2OL6HP.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
