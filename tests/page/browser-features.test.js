import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { lacking, oldestOf } from "../../scripts/page/browser-support.mjs";
import { featuresUsed } from "../../scripts/page/features-used.mjs";

const TOO_NEW = [
  "[1].at(0)",
  "(unknown) => unknown.toSorted()",
  "document.body.replaceChildren()",
  "document.body.animate([])",
  "new Intl.ListFormat()",
  "new Intl.PluralRules()",
  "new Intl.RelativeTimeFormat()",
  'new Date().toLocaleDateString("en", { dateStyle: "long" })',
  'addEventListener("pointerdown", () => {})',
  'addEventListener("click", () => {}, { signal: undefined })',
  "<p onPointerUp={() => {}} />",
  'matchMedia("print").addEventListener("change", () => {})',
  'document.querySelector("p:has(b)")',
  "AbortSignal.timeout(1)",
  "structuredClone(1)",
  "const { clipboard } = navigator",
  "/(?<=a)b/",
  "/./s",
  "1n",
];
const OLD_ENOUGH = [
  "({ at() {} }).at(0)",
  "[1].includes(1)",
  'addEventListener("click", () => {})',
];

test("the lint finds each kind of thing that a browser of 2019 lacks, and nothing else", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "features-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [path, lines] = [join(folder, "sample.jsx"), [...TOO_NEW, ...OLD_ENOUGH]];
  writeFileSync(path, lines.join(";\n"));
  const oldest = oldestOf();
  const found = featuresUsed([path]).filter(({ feature }) => lacking(feature, oldest).length);
  assert.deepEqual([...new Set(found.map(({ line }) => lines[line - 1]))], TOO_NEW);
});
