import{Cc as t,ea as o}from"./chunk-SEF5QE3Y.js";var s=(r,e)=>o("options.".concat(e,".about"),t(r));export{s as a};
