import{aa as o,ec as t}from"./chunk-AOV3K6B6.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
