// Turns client/page/ into the files that the server sends, in memory.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

import browserslistToEsbuild from "browserslist-to-esbuild";
import { build } from "esbuild";
import { minify } from "terser";

import { buildLanguages } from "./languages.mjs";
import { buildOldStyles } from "./old-styles.mjs";
import { buildStyles, findParts, LOBBY, NEVER_AHEAD, overlap } from "./parts.mjs";
import { buildPolyfills, POLYFILLS } from "./polyfills.mjs";
import { ONCE_PRIVATE } from "./private-names.mjs";
import { serviceWorker } from "./service-worker.mjs";

export const SOURCE = "client/page";
export const OUTPUT = "client/wartable_client/web";

const MAIN = `${SOURCE}/main.js`;
const BOOT = `${SOURCE}/boot.js`;
const NOT_FOUND = `${SOURCE}/not-found.js`;
const STYLES = `${SOURCE}/styles.css`;

/**
 * esbuild makes a chunk for each set of importers, which would cut the first load into a dozen
 * files. If every lazy module imports the whole of that, it stays one. So does the lobby, which an
 * invite waits for, if every module that shares some of it imports it all.
 * @param {import("./parts.mjs").Parts} parts @returns {import("esbuild").Plugin}
 */
const oneFirstChunk = (parts) => ({
  name: "one-first-chunk",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { namespace: "lazy", path: relative(".", resolve(resolveDir, path)) }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${MAIN}"; ${overlap(parts, path, LOBBY) ? `import "./${LOBBY}";` : ""}
        export * from "./${path}";`,
      resolveDir: ".",
    }));
  },
});

/**
 * fflate's `zip` gives a large file to a worker that it makes from a blob, which the page's
 * Content-Security-Policy forbids. So the spreadsheet's library gets one that needs none.
 * @type {import("esbuild").Plugin}
 */
const zipWithoutWorkers = {
  name: "zip-without-workers",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^fflate$/, namespace: "file" }, ({ path }) => ({
      namespace: "zip",
      path,
    }));
    onLoad({ filter: /./, namespace: "zip" }, () => ({
      contents: `import { strToU8, zipSync } from "fflate";
        export { strToU8, zipSync };
        export const zip = (files, done) => done(null, zipSync(files));`,
      resolveDir: "node_modules/write-excel-file",
    }));
  },
};

/** @type {import("esbuild").BuildOptions} */
const OPTIONS = {
  outdir: `${OUTPUT}/assets`,
  entryNames: "[name]-[hash]",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: browserslistToEsbuild(),
  supported: {
    // esbuild counts it as missing in Safari 12, for a bug in one rare form, and cannot lower it.
    destructuring: true,
    // Each /…/u then calls RegExp, and so the polyfill. esbuild alone misses a \p{…} in brackets.
    "regexp-sticky-and-unicode-flags": false,
  },
  loader: { ".svg": "dataurl", ".woff2": "file" },
  legalComments: "none",
  metafile: true,
  write: false,
};

/** The paths of the files in a folder and below it, from that folder. @param {string} folder */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();

/** The licences of the packages that are in the bundle. @param {string[]} inputs */
function licences(inputs) {
  const folders = inputs.flatMap(
    (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const texts = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file.`);
    return `${relative("node_modules", folder)}\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
  return texts.join(`\n${"-".repeat(80)}\n`);
}

/** @typedef {import("esbuild").Metafile["outputs"]} Outputs */

/** @param {Outputs} outputs @param {string} source */
const builtFrom = (outputs, source) =>
  Object.keys(outputs).find((path) => source in outputs[path].inputs) ?? "";

/** @param {string} file @param {Outputs} outputs @param {string} styles The path of the first load's. */
function htmlPage(file, outputs, styles) {
  const paths = Object.keys(outputs);
  const built = {
    boot: builtFrom(outputs, BOOT),
    notFound: builtFrom(outputs, NOT_FOUND),
    noModules: builtFrom(outputs, `${POLYFILLS}/no-modules.js`),
    script: builtFrom(outputs, MAIN),
    lobby: builtFrom(outputs, LOBBY),
    styles,
    font: paths.find((path) => path.endsWith(".woff2")) ?? "",
    rest: paths.filter(
      (path) => outputs[path].entryPoint?.startsWith("lazy:") && !NEVER_AHEAD.test(path),
    ),
  };
  // Chromium asks for a linked icon again at each change of address.
  const icon = readFileSync(`${SOURCE}/static/art/icon.svg`, "utf8")
    .trim()
    .replaceAll('"', "'")
    .replace(/[%#<>]/g, encodeURIComponent);
  return readFileSync(`${SOURCE}/${file}`, "utf8")
    .replace("inline:icon", `data:image/svg+xml,${icon}`)
    .replace(/built:(\w+)/g, (_, name) =>
      [built[name]]
        .flat()
        .map((path) => relative(OUTPUT, path))
        .join(" "),
    );
}

/** @param {import("esbuild").BuildResult} built */
const scriptsIn = ({ metafile }) =>
  Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .filter((path) => /^(client|node_modules)\/.*\.m?jsx?$/.test(path));

/** Every file of the page by its path, and the sources that went into its scripts. */
export async function bundle() {
  const parts = await findParts(MAIN, STYLES);
  const [languages, { styles, firstStyles, partsPlugin }, polyfills] = await Promise.all([
    buildLanguages(parts, OPTIONS),
    buildStyles(parts, OPTIONS),
    buildPolyfills(parts, OPTIONS),
  ]);
  const { catalogues, listPlugin, filesByLanguage } = languages;
  const oldStyles = await buildOldStyles(parts, OPTIONS);
  const [page, boot] = await Promise.all([
    build({
      ...OPTIONS,
      entryPoints: [MAIN],
      format: "esm",
      splitting: true,
      mangleProps: ONCE_PRIVATE,
      plugins: [listPlugin, partsPlugin, oneFirstChunk(parts), zipWithoutWorkers],
    }),
    // Any browser that has modules can run these, and be told if it is too old for the rest.
    build({
      ...OPTIONS,
      entryPoints: [BOOT, NOT_FOUND],
      target: "es2016",
      plugins: [listPlugin, polyfills.pathsPlugin, oldStyles.pathsPlugin],
    }),
  ]);
  const builds = [page, boot, styles, oldStyles.script, ...catalogues, ...polyfills.builds];
  const outputs = Object.assign({}, ...builds.map(({ metafile }) => metafile.outputs));
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const { path, contents } of builds.flatMap(({ outputFiles }) => outputFiles)) {
    // main.js's own file only imports the first chunk, which index.html names instead.
    if (outputs[relative(".", path)].entryPoint !== MAIN)
      files.set(relative(OUTPUT, path), Buffer.from(contents));
  }
  // Terser is too slow for every file, but it takes 2 KB more off the one that a first visit waits for.
  const first = relative(OUTPUT, builtFrom(outputs, MAIN));
  const { code } = await minify(String(files.get(first)), { module: true, ecma: 2018 });
  files.set(first, Buffer.from(code));
  for (const path of filesIn(`${SOURCE}/static`))
    files.set(path, readFileSync(`${SOURCE}/static/${path}`));
  for (const [path, contents] of [...languages.files, ...oldStyles.files])
    files.set(path, contents);
  for (const file of ["index.html", "not-found.html"])
    files.set(file, Buffer.from(htmlPage(file, outputs, firstStyles)));
  files.set(
    "licences.txt",
    Buffer.from(licences(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)))),
  );
  files.set("sw.js", await serviceWorker(files, filesByLanguage, OPTIONS));
  return { files, scripts: scriptsIn(page), bootScripts: scriptsIn(boot) };
}
