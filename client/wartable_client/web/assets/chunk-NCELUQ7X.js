import{ea as o,zc as t}from"./chunk-3GVZ62NP.js";var s=(r,e)=>o("options.".concat(e,".about"),t(r));export{s as a};
