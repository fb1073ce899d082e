import{aa as o,gc as t}from"./chunk-R73L2NLN.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
