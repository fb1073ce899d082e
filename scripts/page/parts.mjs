// Works out from the imports what the first load needs, and what can wait for a part of the page:
// a module that is fetched on demand, with all that it imports and the first load does not.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";

import { build } from "esbuild";

import { MODERN_STYLES } from "../../client/page/old-styles/modern.js";
import { idsNamedIn } from "./named-ids.mjs";
import { withPlainNames } from "./private-names.mjs";

/** The built files that are fetched only when they are used. Few visits need them. */
export const NEVER_AHEAD = /assets\/(spreadsheet|wake-video|not-found)-/;

export const LOBBY = "client/page/lobby/lobby.jsx";

/** The first versions that pass MODERN_STYLES. */
const MODERN_TARGETS = ["safari16", "chrome108", "firefox121"];

const LOADER = "client/page/loading/parts.js";
const DYNAMIC_IMPORT = /\bimport\(\s*"(\.[^"]+)",?\s*\)/g;

/**
 * @typedef {object} Parts
 * @property {string[]} first The sources of the first load.
 * @property {Record<string, string[]>} later Each part's sources, by the part's name.
 * @property {string[]} sheets Every stylesheet, in the order of the cascade.
 */

/** "client/page/rules/how-to-play.jsx" is "rules-how-to-play". @param {string} path */
const nameOf = (path) => `${basename(dirname(path))}-${basename(path).replace(/\.jsx?$/, "")}`;

/** @param {string} main @param {string} styles @returns {Promise<Parts>} */
export async function findParts(main, styles) {
  const { metafile } = await build({
    entryPoints: [main, styles],
    external: ["built:*", "*.svg", "*.woff2"],
    outdir: "unused",
    bundle: true,
    metafile: true,
    write: false,
  });
  /** @param {string} path @param {string} kind */
  const importsOf = (path, kind) =>
    metafile.inputs[path].imports
      .filter((one) => one.kind === kind && !one.external && !one.path.startsWith("node_modules/"))
      .map((one) => one.path);
  /** @param {string} entry */
  function sourcesOf(entry) {
    const found = new Set([entry]);
    for (const path of found)
      for (const next of importsOf(path, "import-statement")) found.add(next);
    return [...found];
  }
  const first = sourcesOf(main);
  const entries = Object.keys(metafile.inputs).flatMap((path) => importsOf(path, "dynamic-import"));
  const later = entries
    .sort()
    .map((entry) => [nameOf(entry), sourcesOf(entry).filter((path) => !first.includes(path))]);
  return { first, later: Object.fromEntries(later), sheets: importsOf(styles, "import-rule") };
}

/** Whether two parts have a source in common. @param {Parts} parts @param {string} one @param {string} other */
export const overlap = ({ later }, one, other) =>
  later[nameOf(one)]?.some((path) => later[nameOf(other)].includes(path));

/**
 * The first load takes what it names, and whatever no part names.
 * @param {Parts} parts @param {string[]} ids
 * @returns {{first: string[], later: Record<string, string[]>}}
 */
export function shareWords({ first, later }, ids) {
  /** A long `.about` text is asked for by that name, and never through a gap. @param {string} word */
  const mayFill = (word) => word !== "about";
  /** @param {string[]} sources */
  const named = (sources) =>
    sources.flatMap((path) => idsNamedIn(readFileSync(path, "utf8"), ids, mayFill));
  const atFirst = new Set(named(first));
  const byPart = Object.entries(later)
    .map(([name, sources]) => [name, [...new Set(named(sources))].filter((id) => !atFirst.has(id))])
    .filter(([, own]) => own.length);
  const waiting = new Set(byPart.flatMap(([, own]) => own));
  return { first: ids.filter((id) => !waiting.has(id)), later: Object.fromEntries(byPart) };
}

/**
 * A stylesheet goes with the script of its own name, or if there is none, with its folder.
 * @param {Parts} parts
 * @returns {{parts: string[], sheets: string[]}[]} Sheets that the same parts need. No parts is the first load.
 */
export function shareStyles({ first, later, sheets }) {
  /** @param {string} sheet */
  function partsNeeding(sheet) {
    const script = [".js", ".jsx"].map((end) => sheet.replace(/\.css$/, end)).find(existsSync);
    /** @param {string[]} sources */
    const isNeededBy = (sources) =>
      sources.some((path) => (script ? path === script : dirname(path) === dirname(sheet)));
    return isNeededBy(first) ? [] : Object.keys(later).filter((name) => isNeededBy(later[name]));
  }
  // An invite waits for the lobby's, so they are one file, whichever parts share them.
  const ofLobby = sheets.filter((sheet) => partsNeeding(sheet).includes(nameOf(LOBBY)));
  const withLobby = [...new Set([nameOf(LOBBY), ...ofLobby.flatMap(partsNeeding)])];
  const groups = new Map();
  for (const sheet of sheets) {
    const parts = ofLobby.includes(sheet) ? withLobby : partsNeeding(sheet);
    const key = parts.join();
    groups.set(key, { parts, sheets: [...(groups.get(key)?.sheets ?? []), sheet] });
  }
  return [...groups.values()];
}

/**
 * @param {Parts} parts @param {import("esbuild").BuildOptions} options
 * @returns The built stylesheets, the path of the first, and the plugin that tells the page of the rest.
 */
export async function buildStyles(parts, options) {
  const groups = shareStyles(parts);
  const styles = await build({
    ...options,
    target: MODERN_TARGETS,
    // Any other browser gets these rewritten, by old-styles.mjs.
    banner: { css: `@supports ${MODERN_STYLES}{` },
    footer: { css: "}" },
    entryPoints: groups.map(({ parts: [name = "styles"] }, at) => ({
      in: `sheets:${at}`,
      out: name,
    })),
    plugins: [
      {
        name: "sheets",
        setup({ onResolve, onLoad }) {
          onResolve({ filter: /^sheets:/ }, ({ path }) => ({
            namespace: "sheets",
            path: path.slice("sheets:".length),
          }));
          onLoad({ filter: /./, namespace: "sheets" }, ({ path }) => ({
            contents: groups[path].sheets.map((sheet) => `@import "./${sheet}";`).join(""),
            loader: "css",
            resolveDir: ".",
          }));
        },
      },
    ],
  });
  const { outputs } = styles.metafile;
  const paths = groups.map((_, at) =>
    Object.keys(outputs).find((path) => outputs[path].entryPoint === `sheets:${at}`),
  );
  const stylesOf = Object.keys(parts.later).map((name) => [
    name,
    paths
      .filter((_, at) => groups[at].parts.includes(name))
      .map((path) => `assets/${basename(path)}`),
  ]);
  return {
    styles,
    firstStyles: paths.find((_, at) => !groups[at].parts.length),
    partsPlugin: partsPlugin(Object.fromEntries(stylesOf)),
  };
}

/**
 * Gives the page "built:parts", and makes each dynamic import wait for its words and styles.
 * @param {Record<string, string[]>} stylesOf @returns {import("esbuild").Plugin}
 */
const partsPlugin = (stylesOf) => ({
  name: "parts",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^built:parts$/ }, () => ({ namespace: "parts", path: "list" }));
    onLoad({ filter: /./, namespace: "parts" }, () => ({
      contents: JSON.stringify(stylesOf),
      loader: "json",
    }));
    onLoad({ filter: /client.page.*\.jsx?$/, namespace: "file" }, ({ path }) => {
      const source = withPlainNames(readFileSync(path, "utf8"), path);
      const waiting = source.replace(DYNAMIC_IMPORT, (call, imported) => {
        const name = nameOf(resolve(dirname(path), imported));
        return name in stylesOf ? `withWordsAndStyles("${name}", ${call})` : call;
      });
      if (waiting === source) return { contents: source, loader: "jsx" };
      const loader = JSON.stringify(`./${relative(dirname(path), LOADER)}`);
      return { contents: `${waiting}import { withWordsAndStyles } from ${loader};`, loader: "jsx" };
    });
  },
});
