// Part of `npm run lint`: fails if the styles, once rewritten for old browsers, still need something
// that one in the browserslist lacks.

import { readdirSync, readFileSync } from "node:fs";

import compatibility from "@mdn/browser-compat-data" with { type: "json" };
import browserslist from "browserslist";
import stylelint from "stylelint";

import { filesIn, OUTPUT, SOURCE } from "./bundle.mjs";

/** What old browsers go without, as a property or a feature of caniuse.com, and why they can. */
const ORNAMENTS = {
  "css-conic-gradients": "The trophy's rays. patches.css makes them plain yellow.",
  "css-overscroll-behavior overscroll-behavior": "The page bounces at its ends.",
  "css-touch-action pointer touch-action": "A card is tapped, where a drag would scroll.",
  "css-snappoints scroll-padding-bottom": "A focused control may lie under the Deal button.",
  "css-paged-media break-after break-inside": "A printed page has other margins and breaks.",
  "css-resize resize cursor css3-cursors-grab":
    "A text box has no handle, and a deck no grabbing hand.",
  "extended-system-fonts": "The next font in the list is used.",
  "prefers-reduced-motion color-scheme forced-color-adjust": "They have no such setting to obey.",
  "text-decoration-thickness text-underline-offset": "An underline is the usual one.",
  "text-size-adjust": "Only a phone enlarges text by itself.",
  "line-break": "Japanese lines break by looser rules.",
  "aspect-ratio": "The two boxes that have it hold a square picture.",
};
/** gaps.js imitates these. */
const IMITATED = ["flexbox-gap"];
/** The plugin takes `minmax()`, `--dvh` and `:not([a=b])` for these, so plain rules stand in. */
const MISJUDGED = ["css-math-functions", "viewport-unit-variants", "css-not-sel-list"];
const BROWSERS = { chrome: "chrome", firefox: "firefox", safari: "safari", ios_saf: "safari_ios" };

const allowed = Object.keys(ORNAMENTS).flatMap((names) => names.split(" "));
const targets = browserslist()
  .map((one) => one.split(" "))
  .filter(([name]) => name in BROWSERS);

/** caniuse.com lists only some properties. A prefix will do, since Lightning CSS adds it.
 * @param {string} property */
function isTooNew(property) {
  const support = compatibility.css.properties[property].__compat?.support;
  return targets.some(([name, version]) =>
    [support?.[BROWSERS[name]] ?? []]
      .flat()
      .every(
        ({ version_added: since }) =>
          !(parseFloat(String(since).replace("≤", "")) <= parseFloat(version)),
      ),
  );
}

const config = {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { ignore: [...allowed, ...IMITATED, ...MISJUDGED], ignorePartialSupport: true },
    ],
    "property-disallowed-list": Object.keys(compatibility.css.properties).filter(
      (property) => !property.startsWith("-") && !allowed.includes(property) && isTooNew(property),
    ),
    "function-disallowed-list": [/^(min|max|clamp|round|mod|color-mix|light-dark|(ok)?l(ab|ch))$/],
    "unit-disallowed-list": "dvh dvw svh svw lvh lvw cqw cqh cqi cqb cqmin cqmax lh rlh".split(" "),
    "at-rule-disallowed-list": ["container", "layer", "property", "scope", "starting-style"],
    "selector-pseudo-class-disallowed-list": ["is", "where", "has", "dir", "modal"],
    "selector-disallowed-list": [/:not\([^)]*[ ,>+~]/],
  },
};

// check.mjs has made sure that this is not stale.
const name = readdirSync(`${OUTPUT}/assets`).find((one) => one.startsWith("old-styles-ltr"));
const rules = readFileSync(`${OUTPUT}/assets/${name}`, "utf8").split(/(?<=\})/);
const { results } = await stylelint.lint({ code: rules.join("\n"), config });
const [{ warnings, invalidOptionWarnings }] = results;
for (const { text } of invalidOptionWarnings) console.error(text);
for (const { line, text } of warnings)
  console.error(`${text}\n  in ${rules[line - 1].slice(0, 200)}`);
if (warnings.length || invalidOptionWarnings.length) process.exitCode = 1;

// What a script sets is not rewritten.
for (const path of filesIn(SOURCE).filter((one) => /\.jsx?$/.test(one))) {
  const found = readFileSync(`${SOURCE}/${path}`, "utf8").match(
    /[`"](calc\(.*[ (])?(min|max|clamp)\(.*/,
  );
  if (!found) continue;
  console.error(`${path}: set a variable, and compare it in a stylesheet.\n  in ${found[0]}`);
  process.exitCode = 1;
}
