import{ba as o,mc as t}from"./chunk-L4WUKBLX.js";var s=(r,e)=>o("options.".concat(e,".about"),t(r));export{s as a};
