import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { graphemes, shortened, tidyName } from "../../client/page/words/names.js";
import { t } from "../../client/page/words/t.js";

const FAMILY = "👨‍👩‍👧‍👦";

test("shortened names stay apart, however little room there is", () => {
  const names = ["Grandma Josephine", "Grandma Wilhelmina", "Grandpa Joe", "Grandma Josefa"];
  names.push("Walter", "Walter 2", "Walter 3", `${"W".repeat(23)}X`);
  for (let length = 4; length <= 24; length++) {
    const short = names.map((name) =>
      shortened(
        name,
        names.filter((other) => other !== name),
        length,
      ),
    );
    assert.equal(new Set(short).size, names.length, String(short));
    for (const name of short) assert.ok(graphemes(name.replaceAll("…", "")).length <= length, name);
  }
  assert.equal(shortened("Grandma Josephine", ["Grandma Wilhelmina"], 5), "G…Jose…");
  assert.equal(shortened("Bartholomew", ["Ada"], 5), "Barth…");
});

test("a name is never cut in the middle of an emoji", () => {
  assert.equal(tidyName(FAMILY.repeat(4)), FAMILY.repeat(3));
  assert.equal(shortened(FAMILY.repeat(3), [], 2), `${FAMILY.repeat(2)}…`);
});

test("a right-to-left name cannot reorder its sentence", () => {
  const text = t("table.waitingFor", { names: ["سلمى", "Ben"] });
  assert.equal(text, "Waiting for \u2068سلمى\u2069 and Ben");
});
