import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { hintFor } from "../../client/page/practice/hints.js";
import {
  EXTRAS,
  extrasOf,
  LENGTHS,
  lengthOf,
  secondsOffered,
  withDefaults,
} from "../../client/page/rules/choices.js";
import { ruleBook } from "../../client/page/rules/rule-book.js";

const rulesWith = (...changes) => withDefaults({ rules: Object.assign({}, ...changes) }).rules;
const bookFor = (changes) => JSON.stringify(ruleBook(rulesWith(changes)));

test("each length replaces every other, and keeps the extras", () => {
  const extras = [EXTRAS.one_card, EXTRAS.jokers];
  for (const before of [...Object.values(LENGTHS), { battle_limit: 40 }]) {
    for (const [name, length] of Object.entries(LENGTHS)) {
      const rules = rulesWith(before, ...extras, length);
      assert.equal(lengthOf(rules), name);
      assert.deepEqual(extrasOf(rules), ["Cards face down in a war: 1", "Jokers"]);
    }
  }
});

test("a length of the host's own is spelled out", () => {
  const rules = rulesWith({ mode: "quick", time_limit: 90 });
  assert.equal(lengthOf(rules), null);
  assert.deepEqual(extrasOf(rules), ["Game: Quick", "Time limit: 1.5 minutes"]);
});

test("a menu of times is in order, and keeps the one in force", () => {
  const option = { minimum: 1, maximum: 60, optional: true };
  assert.deepEqual(secondsOffered(option, 5), [null, 5, 10, 20, 30, 60]);
  assert.deepEqual(secondsOffered(option, null), [null, 10, 20, 30, 60]);
});

test("How to play describes the rules in force", () => {
  for (const [changes, said] of [
    [{ mode: "quick" }, "Play once through your deck"],
    [{ face_down: 1 }, "One card goes face down"],
    [{ won_cards: "under" }, "go straight under your deck"],
    [{ short_war: "lose" }, "You lose the war"],
    [{ jokers: true }, "A joker beats"],
    [{ twos_beat_aces: true }, "a two beats it"],
    [{ battle_limit: 40 }, "After 40 battles"],
    [{ time_limit: 600 }, "After 10 minutes"],
    [{ pack: "numbers" }, '["1S","2C"'],
  ]) {
    assert.ok(bookFor(changes).includes(said), said);
    assert.ok(!bookFor({}).includes(said), said);
  }
  assert.ok(!bookFor({ mode: "quick" }).includes("Win every card"));
});

test("practice's hint explains whatever counting would get wrong", () => {
  assert.match(hintFor(["1S", "7H"], {}), /count/);
  assert.match(hintFor(["AS", "7H"], {}), /ace 14/);
  assert.match(hintFor(["AS", "2H"], { twos_beat_aces: true }), /a two beats it/);
  assert.match(hintFor(["X1", "KH"], {}), /joker/);
});
