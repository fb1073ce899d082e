import{Cc as t,ea as o}from"./chunk-WCB7L2S4.js";var s=(r,e)=>o("options.".concat(e,".about"),t(r));export{s as a};
