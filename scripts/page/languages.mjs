// What is built for each language: its catalogue, its manifest, and the words that the server needs.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { build } from "esbuild";

import { catalogueModule, formatterFor, LANGUAGES, messagesOf } from "./messages.mjs";

const MANIFEST = "client/page/static/manifest.webmanifest";
const FOR_THE_SERVER = /^site\.|^language\.direction$|^common\.pageTitle$/;

/** @param {string} code */
export const manifestOf = (code) => `manifest${code === "en" ? "" : `-${code}`}.webmanifest`;

/**
 * Each is a whole module, so that a language is one request.
 * @param {Record<string, Record<string, string>>} catalogues Messages by their language.
 * @param {import("esbuild").BuildOptions} options
 */
export const buildCatalogues = (catalogues, options) =>
  build({
    ...options,
    format: "esm",
    entryPoints: Object.keys(catalogues).map((code) => ({
      in: `messages:${code}`,
      out: `messages-${code}`,
    })),
    plugins: [
      {
        name: "catalogues",
        setup({ onResolve, onLoad }) {
          onResolve({ filter: /^messages:/ }, ({ path }) => ({
            namespace: "messages",
            path: path.slice("messages:".length),
          }));
          onLoad({ filter: /./, namespace: "messages" }, ({ path }) => ({
            contents: catalogueModule(path, catalogues[path]),
            resolveDir: ".",
          }));
        },
      },
    ],
  });

/** @param {import("esbuild").BuildOptions} options */
export async function buildLanguages(options) {
  const all = Object.fromEntries(LANGUAGES.map((code) => [code, messagesOf(code)]));
  /** @param {string} code @param {string} id A message with no placeholders. */
  const text = (code, id) => formatterFor(code).compile(all[code][id])();
  const inBrowser = LANGUAGES.map((code) => [
    code,
    Object.fromEntries(Object.entries(all[code]).filter(([id]) => !id.startsWith("site."))),
  ]);
  const catalogues = await buildCatalogues(Object.fromEntries(inBrowser), options);
  const outputs = Object.entries(catalogues.metafile.outputs);
  const listed = LANGUAGES.map((code) => {
    const [path] = outputs.find(([, { entryPoint }]) => entryPoint === `messages:${code}`);
    const name = text(code, "language.name");
    return { code, name, catalogue: `assets/${basename(path)}`, manifest: manifestOf(code) };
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
