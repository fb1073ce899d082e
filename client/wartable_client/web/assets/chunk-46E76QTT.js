import{aa as o,hc as t}from"./chunk-QTNC2GSV.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
