// Finds files, and folders, that import each other in a circle.

import { posix } from "node:path";

// A bundler never sees the imports in comments, so the text is read: `import "./a.js"`,
// `from "./a.js"` and `import("./a.js")`, whether they are code or JSDoc.
const IMPORT = /\b(?:from|import)[\s*]*\(?[\s*]*["'`](\.\.?\/[^"'`]+)["'`]/g;

/** @param {[string, string][]} imports Who imports whom. @returns {string[][]} */
function circlesAmong(imports) {
  const circles = [];
  const cleared = new Set();
  /** @param {string} name @param {string[]} trail */
  function follow(name, trail) {
    if (trail.includes(name)) circles.push([...trail.slice(trail.indexOf(name)), name]);
    else if (!cleared.has(name)) {
      const used = imports.filter(([from, to]) => from === name && to !== name).map(([, to]) => to);
      for (const next of new Set(used)) follow(next, [...trail, name]);
      cleared.add(name);
    }
  }
  for (const [name] of imports) follow(name, []);
  return circles;
}

/** @param {Record<string, string>} sources The text of each file, by its path. */
export function importCircles(sources) {
  const imports = Object.entries(sources).flatMap(([path, text]) =>
    Array.from(text.matchAll(IMPORT), ([, relative]) => {
      const named = posix.join(posix.dirname(path), relative);
      // A file of types is imported as "types.js".
      return [path, named in sources ? named : named.replace(/(\.js)?$/, ".d.ts")];
    }),
  );
  /** A file that is in no folder stands for itself. @param {string} path */
  const folderOf = (path) => path.replace(/\/[^/]*$/, "/");
  return [imports, imports.map((pair) => pair.map(folderOf))].flatMap(circlesAmong);
}
