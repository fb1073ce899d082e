import{aa as o,gc as t}from"./chunk-TMYW7JYI.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
