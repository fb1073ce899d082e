import assert from "node:assert/strict";
import { test } from "node:test";

import { readMessages } from "../../scripts/page/messages.mjs";
import { idsNamedIn } from "../../scripts/page/named-ids.mjs";
import { findParts, shareStyles, shareWords } from "../../scripts/page/parts.mjs";

const parts = await findParts("client/page/main.js", "client/page/styles.css");

test("an id is found whether it is spelt out or built", () => {
  const ids = ["a.one", "a.one.about", "a.two", "b.one", "b.one.about", "b.one.more"];
  assert.deepEqual(idsNamedIn('t(on ? "a.one" : "a.two")', ids), ["a.one", "a.two"]);
  assert.deepEqual(idsNamedIn("t(`b.${name}`)", ids), ["b.one"]);
  assert.deepEqual(idsNamedIn("id = `b.${name}`; t(`${id}.about`)", ids), ["b.one", "b.one.about"]);
});

test("words that only a part names wait for it, and none is lost", () => {
  const ids = [...Object.keys(readMessages("en")), "named.nowhere"];
  const { first, later } = shareWords(parts, ids);
  assert.ok(first.includes("home.playWalter") && first.includes("named.nowhere"));
  assert.ok(later["rules-how-to-play"].includes("book.order") && !first.includes("book.order"));
  assert.deepEqual(new Set([first, ...Object.values(later)].flat()), new Set(ids));
});

test("a stylesheet waits with the script of its name, or else with its folder", () => {
  const groups = shareStyles(parts);
  const partsOf = (sheet) =>
    groups.find(({ sheets }) => sheets.includes(`client/page/${sheet}`)).parts;
  assert.deepEqual(partsOf("home/home.css"), []);
  assert.deepEqual(partsOf("ui/base.css"), []);
  assert.deepEqual(partsOf("rules/how-to-play.css"), ["rules-how-to-play"]);
  assert.deepEqual(partsOf("tournament/results.css"), ["app-tournament-screen"]);
});
