import{aa as o,ec as t}from"./chunk-ME5D3CNZ.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
