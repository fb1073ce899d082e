// What MDN's data says that the browsers in package.json's browserslist can do.

import { createRequire } from "node:module";

import browserslist from "browserslist";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };

/** The oldest version of each browser that a query names. @param {string} [query] */
export function oldestOf(query) {
  /** @type {Record<string, number>} */
  const oldest = {};
  for (const [name, version] of browserslist(query).map((each) => each.split(" "))) {
    const browser = MDN_NAMES[name] ?? name;
    oldest[browser] = Math.min(oldest[browser] ?? Infinity, parseFloat(version));
  }
  return oldest;
}

/** @param {string} feature Such as "api.Element.animate". */
export const entryOf = (feature) =>
  feature.split(".").reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), mdn);

/** @param {any} statement @param {number} version */
function covers({ version_added, version_removed, flags, prefix, alternative_name }, version) {
  const number = (/** @type {unknown} */ text) => parseFloat(String(text).replace("≤", ""));
  const isPlain = !(flags || prefix || alternative_name);
  return isPlain && number(version_added) <= version && !(number(version_removed) <= version);
}

/** Those of the browsers that lack it, as in "safari 12".
 * @param {string} feature @param {Record<string, number>} browsers */
export function lacking(feature, browsers) {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return [];
  return Object.entries(browsers)
    .filter(([name, version]) => ![support[name]].flat().some((one) => covers(one, version)))
    .map((browser) => browser.join(" "));
}
