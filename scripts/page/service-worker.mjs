// Builds sw.js, with the list of the files that it keeps.

import { createHash } from "node:crypto";
import { basename } from "node:path";

import { build } from "esbuild";

import { manifestOf } from "./languages.mjs";

// The worker asks for the page by its folder's address. The others are not for players.
const NOT_LISTED = /^index\.html$|^licences\.txt$|^words\.json$|^art\/preview/;

/**
 * @param {Map<string, Buffer>} files All the others, by their paths.
 * @param {import("esbuild").Metafile["outputs"]} outputs
 * @param {import("esbuild").BuildOptions} options
 */
export async function serviceWorker(files, outputs, options) {
  const assets = Object.entries(outputs).map(([path, { inputs }]) => ({
    path: `assets/${basename(path)}`,
    sources: Object.keys(inputs),
  }));
  const script = assets.find(({ sources }) => sources.includes("client/page/main.js"))?.path;
  /** @type {Record<string, string[]>} */
  const languages = {};
  for (const { path, sources } of assets) {
    const language = sources.map((source) => source.match(/^messages:(.+)/)?.[1]).find(Boolean);
    if (language) languages[language] = [path, manifestOf(language)];
  }
  const hash = createHash("sha256");
  for (const [path, contents] of files) hash.update(path).update(contents);
  const built = {
    version: hash.digest("hex").slice(0, 12),
    script,
    files: [...files.keys()].filter(
      (path) => !NOT_LISTED.test(path) && !Object.values(languages).flat().includes(path),
    ),
    languages,
  };
  const { outputFiles } = await build({
    ...options,
    entryPoints: ["client/page/offline/service-worker.js"],
    define: { BUILT: JSON.stringify(built) },
  });
  return Buffer.from(outputFiles[0].contents);
}
