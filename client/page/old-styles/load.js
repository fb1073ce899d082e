import paths from "built:old-styles-paths";

import { MODERN_STYLES } from "./modern.js";

/** Only what is written into the page while it is being read makes the page's own script wait. */
export function loadOldStylesIfNeeded() {
  if (CSS.supports(MODERN_STYLES)) return;
  const sheet = paths[document.documentElement.dir];
  document.write(`<link rel="stylesheet" href="${sheet}" data-old>`);
  document.write(`<script src="${paths.script}"></script>`);
}
