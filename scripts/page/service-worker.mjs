// Builds sw.js, with the list of the files that it keeps and the means to check them.

import { createHash } from "node:crypto";

import { build } from "esbuild";

import { NEVER_AHEAD } from "./parts.mjs";

// The worker asks for the page by its folder's address. The others are not for players.
const NOT_LISTED = /\.html$|^licences\.txt$|^words\.json$|^art\/preview|^assets\/no-modules-/;
const FOR_OLD_BROWSERS = /^assets\/(polyfills|intl|old-styles)-/;

/**
 * @param {Map<string, Buffer>} files All the others, by their paths.
 * @param {Record<string, string[]>} languages The paths that only one language needs.
 * @param {import("esbuild").BuildOptions} options
 */
export async function serviceWorker(files, languages, options) {
  const hash = createHash("sha256");
  for (const [path, contents] of files) hash.update(path).update(contents);
  const built = {
    version: hash.digest("hex").slice(0, 12),
    // The server fills in the gaps, so no one digest fits the page.
    page: String(files.get("index.html")).split(/\{\{[\w.]+\}\}/),
    digests: Object.fromEntries(
      [...files]
        .filter(([path]) => !NOT_LISTED.test(path))
        .map(([path, contents]) => [path, createHash("sha256").update(contents).digest("base64")]),
    ),
    files: [...files.keys()].filter(
      (path) =>
        !NOT_LISTED.test(path) &&
        !NEVER_AHEAD.test(path) &&
        !FOR_OLD_BROWSERS.test(path) &&
        !Object.values(languages).flat().includes(path),
    ),
    old: [...files.keys()].filter((path) => FOR_OLD_BROWSERS.test(path)),
    languages,
  };
  const { outputFiles } = await build({
    ...options,
    entryPoints: ["client/page/offline/service-worker.js"],
    define: { BUILT: JSON.stringify(built) },
  });
  return Buffer.from(outputFiles[0].contents);
}
