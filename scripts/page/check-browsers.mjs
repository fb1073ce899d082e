// Fails if the page, or a package in it, uses what a browser of the browserslist lacks, unless a
// polyfill provides it or it is listed in optional-features.mjs. esbuild sees to the syntax.

import { readdirSync, readFileSync } from "node:fs";

import { lacking, oldestOf } from "./browser-support.mjs";
import { bundle } from "./bundle.mjs";
import { featuresUsed } from "./features-used.mjs";
import { OPTIONAL } from "./optional-features.mjs";
import { POLYFILLS } from "./polyfills.mjs";

const OLDEST = oldestOf();
// The oldest that polyfills/needed.js gives no polyfills.
const MODERN = oldestOf("chrome 104, safari 15.4, ios_saf 15.4, firefox 104");

const { scripts, bootScripts } = await bundle();
// No polyfill has run where these do. boot.js chooses a language only in a modern browser.
const UNAIDED = [
  ...bootScripts.filter((path) => !path.startsWith("client/page/language/")),
  "client/page/offline/service-worker.js",
];

/** core-js's "array.flat-map" is MDN's "Array.flatMap". @param {string} name */
const simplified = (name) =>
  `${name}.`
    .replace(/^(javascript\.builtins|api)\./, "")
    .replace(/-/g, "")
    .toLowerCase();

const provided = readdirSync(POLYFILLS)
  .map((name) => readFileSync(`${POLYFILLS}/${name}`, "utf8"))
  .flatMap(
    (source) =>
      source.match(/(?<=@provides )[\w.]+|(?<="core-js\/modules\/\w+\.)[\w.-]+(?=\.js)/g) ?? [],
  )
  .map(simplified);

/** @param {{path: string, feature: string}} use */
function browsersWithout({ path, feature }) {
  const isProvided = provided.some((name) => simplified(feature).startsWith(name));
  return lacking(feature, isProvided && !UNAIDED.includes(path) ? MODERN : OLDEST);
}

/** @param {{path: string, feature: string}} use */
const isOptional = ({ path, feature }) =>
  Object.entries(OPTIONAL).some(
    ([where, features]) => path.includes(where) && features.some((one) => feature.startsWith(one)),
  );

const paths = [...new Set([...UNAIDED, ...scripts])];
const faults = featuresUsed(paths).flatMap((use) => {
  const browsers = isOptional(use) ? [] : browsersWithout(use);
  return browsers.length
    ? `${use.path}:${use.line}: ${use.feature} is not in ${browsers.join(", ")}`
    : [];
});

for (const fault of new Set(faults)) console.error(fault);
if (faults.length) console.error('See "Old browsers" in docs/page.md.');
process.exitCode = faults.length ? 1 : 0;
