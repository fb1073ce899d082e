import{aa as o,ec as t}from"./chunk-PV2OAYTN.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
