import{aa as o,ec as t}from"./chunk-HCO3GD5F.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
