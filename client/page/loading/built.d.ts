// scripts/page/parts.mjs lists the modules that are fetched on demand in such a module.
declare module "built:parts" {
  /** The paths of each part's stylesheets, from the page, in the order of their cascade. */
  const stylesOf: Record<string, string[]>;
  export default stylesOf;
}
