import{aa as o,lc as t}from"./chunk-ODXJZMXT.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
