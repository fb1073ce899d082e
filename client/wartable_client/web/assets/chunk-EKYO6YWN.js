import{aa as o,gc as t}from"./chunk-3N5SEJX4.js";var s=(r,e)=>o(`options.${e}.about`,t(r));export{s as a};
