import{aa as o,ec as t}from"./chunk-LJGUJNJH.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
