import assert from "node:assert/strict";
import { test } from "node:test";

import { readCodeOrLink, readLink } from "../../client/page/protocol/links.js";

const PAGE = "https://war.example/games/";
const KEY = "0123456789abcdef0123456789abcdef";

test("a code is read however it was typed or pasted", () => {
  const forms = [
    "bcd-fgh",
    "ＢＣＤＦＧＨ",
    "ｂｃｄーｆｇｈ",
    "BCD\u200bFGH",
    "BCDFGH.",
    "“BCDFGH”。",
  ];
  for (const text of [...forms, "\u2066BCD\u00adFGH\u2069", "`BCDFGH`", " b c d f g h\n"])
    assert.equal(readCodeOrLink(text)?.code, "BCDFGH", text);
});

test("what is no code is refused", () => {
  for (const text of ["", "hello", "BCDFG", "BCDFGHJ", "BCDFG1", `${PAGE}?room=BCDFGHJ`, PAGE])
    assert.equal(readCodeOrLink(text), null, text);
});

test("a link is read with its sentence's ending, as pasted and as an address holds it", () => {
  for (const ending of ["", ".", "”", "。", ")!", "\u200b", "。来玩吧", "”, she said"]) {
    for (const [link, keys] of [
      [`${PAGE}?room=BCDFGH${ending}`, []],
      [`${PAGE}?from=chat&room=bcdfgh#key=${KEY}${ending}`, [KEY]],
    ]) {
      const expected = { code: "BCDFGH", watch: false, keys, cutShort: false };
      assert.deepEqual(readLink(`Look: “${link}`), expected, link);
      assert.deepEqual(readLink(new URL(link).href), expected, link);
    }
  }
  assert.equal(readLink(`${PAGE}？ｗａｔｃｈ＝ＢＣＤＦＧＨ`).watch, true);
});

test("a key that is too short to be one marks the link as cut short", () => {
  const link = readLink(`${PAGE}?room=BCDFGH#key=${KEY}&key=0123`);
  assert.deepEqual([link.keys, link.cutShort], [[KEY], true]);
});
