import assert from "node:assert/strict";
import { test } from "node:test";

import { importCircles } from "../../scripts/page/circles.mjs";

test("every way of importing can close a circle of files", () => {
  for (const back of [
    'import { a } from "./a.js";',
    'import "./a.js";',
    'export * from "./a.js";',
    'const later = () => import("./a.js");',
    '/** @import { A } from "./a.js" */',
    '/**\n * @import { A } from\n *   "./a.js"\n */',
    '/** @param {import("../x/a.js").A} a */',
  ]) {
    const sources = { "x/a.js": 'import "./b.js";', "x/b.js": back };
    assert.deepEqual(importCircles(sources), [["x/a.js", "x/b.js", "x/a.js"]], back);
  }
});

test("a file of types is followed", () => {
  const sources = {
    "x/a.js": '/** @import { T } from "./types.js" */',
    "x/types.d.ts": 'import type { A } from "./a.js";',
  };
  assert.deepEqual(importCircles(sources), [["x/a.js", "x/types.d.ts", "x/a.js"]]);
});

test("folders can be in a circle though no files are", () => {
  const sources = { "x/a.js": 'import "../y/b.js";', "y/b.js": "", "x/c.js": "" };
  assert.deepEqual(importCircles(sources), []);
  assert.deepEqual(importCircles({ ...sources, "y/d.js": 'import "../x/c.js";' }), [
    ["x/", "y/", "x/"],
  ]);
});
