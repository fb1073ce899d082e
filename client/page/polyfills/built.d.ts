// scripts/page/polyfills.mjs makes these modules.
declare module "built:polyfills" {
  /** The path of each file of polyfills, from the page, by its name. */
  const paths: Record<string, string>;
  export default paths;
}

declare module "built:unicode-properties" {
  /** The inside of a character class, for each property that the page's sources name. */
  const ranges: Record<string, string>;
  export default ranges;
}
