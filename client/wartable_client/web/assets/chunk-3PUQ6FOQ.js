import{aa as o,ec as t}from"./chunk-2LTLJGRW.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
