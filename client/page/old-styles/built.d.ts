// What scripts/page/old-styles.mjs could not do in a stylesheet, and leaves to this folder.
declare module "built:old-styles" {
  const left: {
    comparisons: import("./comparisons.js").Comparison[];
    /** Selects everything that may have a `gap`. */
    gapped: string;
    /** Selects what `cqw` and `cqh` are measured from. */
    containers: string;
    /** The path of the stylesheet for each direction of writing. */
    sheets: Record<string, string>;
  };
  export default left;
}

declare module "css-has-pseudo/browser" {
  export default function cssHasPseudo(root: Document, options: { forcePolyfill: boolean }): void;
}

declare module "built:old-styles-paths" {
  /** The paths of "script", and of the sheets "ltr" and "rtl". */
  const paths: Record<string, string>;
  export default paths;
}
