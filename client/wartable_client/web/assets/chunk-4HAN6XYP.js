import{ea as o,zc as t}from"./chunk-BHZWUNEF.js";var s=(r,e)=>o("options.".concat(e,".about"),t(r));export{s as a};
