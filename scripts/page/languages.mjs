// What is built for each language: its catalogues, its manifest, and the words that the server needs.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { build } from "esbuild";

import { catalogueModule, formatterFor, LANGUAGES, messagesOf } from "./messages.mjs";
import { shareWords } from "./parts.mjs";

const MANIFEST = "client/page/static/manifest.webmanifest";
const FOR_THE_SERVER = /^site\.|^language\.direction$|^common\.(pageTitle|home)$/;

/** @param {string} code */
const manifestOf = (code) => `manifest${code === "en" ? "" : `-${code}`}.webmanifest`;

/**
 * Each is a whole module, so that it is one request.
 * @param {Record<string, string>} modules The source of each, by the name of its file.
 * @param {import("esbuild").BuildOptions} options
 */
export const buildCatalogues = (modules, options) =>
  build({
    ...options,
    format: "esm",
    entryPoints: Object.keys(modules).map((name) => ({ in: `messages:${name}`, out: name })),
    plugins: [
      {
        name: "catalogues",
        setup({ onResolve, onLoad }) {
          onResolve({ filter: /^messages:/ }, ({ path }) => ({
            namespace: "messages",
            path: path.slice("messages:".length),
          }));
          onLoad({ filter: /./, namespace: "messages" }, ({ path }) => ({
            contents: modules[path],
            resolveDir: ".",
          }));
        },
      },
    ],
  });

/** Where a catalogue was written, from the page. @param {import("esbuild").BuildResult} built @param {string} name */
function pathOf({ metafile: { outputs } }, name) {
  const path = Object.keys(outputs).find((one) => outputs[one].entryPoint === `messages:${name}`);
  return `assets/${basename(path)}`;
}

/** The first load's words, and where each part's are.
 * @param {string} code @param {Record<string, string>} messages @param {Record<string, string>} parts */
export const firstCatalogue = (code, messages, parts) =>
  `${catalogueModule(code, messages)}\nexport const parts = ${JSON.stringify(parts)};`;

/**
 * @param {Record<string, Record<string, string>>} all Messages by their language.
 * @param {import("./parts.mjs").Parts} parts @param {import("esbuild").BuildOptions} options
 */
async function buildWords(all, parts, options) {
  const inBrowser = Object.keys(all.en).filter((id) => !id.startsWith("site."));
  const { first, later } = shareWords(parts, inBrowser);
  /** @param {string} code @param {string[]} ids */
  const picked = (code, ids) => Object.fromEntries(ids.map((id) => [id, all[code][id]]));

  const ofParts = LANGUAGES.flatMap((code) =>
    Object.entries(later).map(([part, ids]) => [
      `${part}-${code}`,
      catalogueModule(code, picked(code, ids)),
    ]),
  );
  const builtLater = await buildCatalogues(Object.fromEntries(ofParts), options);
  /** @param {string} code */
  const partsOf = (code) =>
    Object.fromEntries(
      Object.keys(later).map((part) => [part, pathOf(builtLater, `${part}-${code}`)]),
    );
  const ofFirst = LANGUAGES.map((code) => [
    `messages-${code}`,
    firstCatalogue(code, picked(code, first), partsOf(code)),
  ]);
  const builtFirst = await buildCatalogues(Object.fromEntries(ofFirst), options);
  return {
    catalogues: [builtFirst, builtLater],
    /** All of a language's, with the first load's in front. @param {string} code */
    pathsOf: (code) => [pathOf(builtFirst, `messages-${code}`), ...Object.values(partsOf(code))],
  };
}

/** @param {import("./parts.mjs").Parts} parts @param {import("esbuild").BuildOptions} options */
export async function buildLanguages(parts, options) {
  const all = Object.fromEntries(LANGUAGES.map((code) => [code, messagesOf(code)]));
  /** @param {string} code @param {string} id A message with no placeholders. */
  const text = (code, id) => formatterFor(code).compile(all[code][id])();
  const { catalogues, pathsOf } = await buildWords(all, parts, options);
  const listed = LANGUAGES.map((code) => {
    const name = text(code, "language.name");
    return { code, name, catalogue: pathsOf(code)[0], manifest: manifestOf(code) };
  }).sort((a, b) => (a.name < b.name ? -1 : 1));

  const manifests = LANGUAGES.map((code) => [
    manifestOf(code),
    {
      name: text(code, "common.pageTitle"),
      short_name: text(code, "common.title"),
      lang: code,
      dir: text(code, "language.direction"),
      ...JSON.parse(readFileSync(MANIFEST, "utf8")),
    },
  ]);
  const serverIds = Object.keys(all.en).filter((id) => FOR_THE_SERVER.test(id));
  const words = LANGUAGES.map((code) => [
    code,
    Object.fromEntries(serverIds.map((id) => [id, text(code, id)])),
  ]);
  const documents = [...manifests, ["words.json", Object.fromEntries(words)]];

  return {
    catalogues,
    filesByLanguage: Object.fromEntries(
      LANGUAGES.map((code) => [code, [...pathsOf(code), manifestOf(code)]]),
    ),
    files: documents.map(([path, data]) => [
      path,
      Buffer.from(`${JSON.stringify(data, null, 2)}\n`),
    ]),
    /** `import languages from "built:languages"` @type {import("esbuild").Plugin} */
    listPlugin: {
      name: "languages",
      setup({ onResolve, onLoad }) {
        onResolve({ filter: /^built:languages$/ }, () => ({ namespace: "built", path: "list" }));
        onLoad({ filter: /./, namespace: "built" }, () => ({
          contents: JSON.stringify(listed),
          loader: "json",
        }));
      },
    },
  };
}
