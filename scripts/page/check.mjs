// Fails if the built page is stale, or if the page's folders import each other in a circle.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { bundle, filesIn, OUTPUT, SOURCE } from "./bundle.mjs";

/** @param {string} path */
const folderOf = (path) => path.match(`^(?:lazy:)?${SOURCE}/([^/]+)/`)?.[1];

/** @param {import("esbuild").Metafile["inputs"]} inputs @returns {string[] | undefined} */
function findCircle(inputs) {
  /** @type {Map<string, Set<string>>} */
  const uses = new Map();
  for (const [path, { imports }] of Object.entries(inputs)) {
    const from = folderOf(path);
    for (const to of imports.map((imported) => folderOf(imported.path))) {
      if (from && to && to !== from) uses.set(from, (uses.get(from) ?? new Set()).add(to));
    }
  }
  const cleared = new Set();
  /** @param {Iterable<string>} folders @param {string[]} trail @returns {string[] | undefined} */
  function search(folders, trail) {
    for (const folder of folders) {
      if (trail.includes(folder)) return [...trail.slice(trail.indexOf(folder)), folder];
      const circle = !cleared.has(folder) && search(uses.get(folder) ?? [], [...trail, folder]);
      if (circle) return circle;
      cleared.add(folder);
    }
  }
  return search(uses.keys(), []);
}

const { files, inputs } = await bundle();
const written = filesIn(OUTPUT);
const isFresh =
  written.length === files.size &&
  written.every((path) => files.get(path)?.equals(readFileSync(join(OUTPUT, path))));
const circle = findCircle(inputs);

if (!isFresh) console.error(`${OUTPUT} is stale. Run: npm run build`);
if (circle) console.error(`Folders of ${SOURCE} import each other: ${circle.join(" → ")}`);
process.exitCode = isFresh && !circle ? 0 : 1;
