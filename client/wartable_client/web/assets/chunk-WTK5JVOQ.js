import{aa as o,ec as t}from"./chunk-OD6ZKT52.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
