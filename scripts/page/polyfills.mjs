// Builds the files that only old browsers fetch.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";

import { build } from "esbuild";

import { LANGUAGES } from "./messages.mjs";

export const POLYFILLS = "client/page/polyfills";

const require = createRequire(import.meta.url);
// Where regenerate-unicode-properties keeps each property that the page may use in `\p{…}`.
const CATEGORIES = {
  Cc: "Control",
  Cf: "Format",
  Cs: "Surrogate",
  L: "Letter",
  Ll: "Lowercase_Letter",
  Lo: "Other_Letter",
  Lu: "Uppercase_Letter",
  M: "Mark",
  Mn: "Nonspacing_Mark",
  Nd: "Decimal_Number",
  P: "Punctuation",
  Pd: "Dash_Punctuation",
  S: "Symbol",
  Zs: "Space_Separator",
};

/** @param {string} name */
function tableOf(name) {
  if (name in CATEGORIES) return `General_Category/${CATEGORIES[name]}`;
  return name.startsWith("sc=") ? `Script/${name.slice(3)}` : `Binary_Property/${name}`;
}

/** The inside of a character class. @param {string} name */
function rangesOf(name) {
  const { characters } = require(`regenerate-unicode-properties/${tableOf(name)}.js`);
  return characters
    .toString({ hasUnicodeFlag: true })
    .replace(/^\[|\]$/g, "")
    .replace(/\\./g, (escape) => (escape === "\\-" ? "\\x2d" : escape));
}

/** @param {string[]} sources */
function unicodeProperties(sources) {
  const names = sources.flatMap(
    (path) => readFileSync(path, "utf8").match(/(?<=\\[pP]\{)[\w=]+(?=\})/g) ?? [],
  );
  return Object.fromEntries([...new Set(names)].sort().map((name) => [name, rangesOf(name)]));
}

/** @param {Record<string, string>} modules The source of each. @returns {import("esbuild").Plugin} */
const providing = (modules) => ({
  name: "polyfills",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^built:/ }, ({ path }) =>
      path in modules ? { namespace: "polyfills", path } : undefined,
    );
    onLoad({ filter: /./, namespace: "polyfills" }, ({ path }) => ({
      contents: modules[path],
      resolveDir: ".",
    }));
  },
});

/** @param {import("./parts.mjs").Parts} parts @param {import("esbuild").BuildOptions} options */
export async function buildPolyfills({ first, later }, options) {
  const sources = [...new Set([first, ...Object.values(later)].flat())];
  const listPatterns = LANGUAGES.map(
    (code) => `import "@formatjs/intl-listformat/locale-data/${code.split("-")[0]}.js";`,
  );
  const modules = {
    "built:unicode-properties": `export default ${JSON.stringify(unicodeProperties(sources))}`,
    "built:list-patterns": listPatterns.join(""),
  };
  const builds = await Promise.all([
    build({
      ...options,
      entryPoints: [`${POLYFILLS}/polyfills.js`, `${POLYFILLS}/intl.js`],
      plugins: [providing(modules)],
    }),
    build({
      ...options,
      entryPoints: [`${POLYFILLS}/no-modules.js`],
      target: "es5",
      supported: {},
    }),
  ]);
  const paths = Object.fromEntries(
    Object.entries(builds[0].metafile.outputs).map(([path, { entryPoint }]) => [
      basename(entryPoint, ".js"),
      `assets/${basename(path)}`,
    ]),
  );
  return {
    builds,
    pathsPlugin: providing({ "built:polyfills": `export default ${JSON.stringify(paths)}` }),
  };
}
