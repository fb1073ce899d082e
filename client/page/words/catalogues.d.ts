// scripts/page/bundle.mjs compiles messages/LANGUAGE/ into such a module.
declare module "messages:*" {
  const catalogue: import("./t.js").Catalogue;
  export default catalogue;
}
