import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { hintFor, promptFor } from "../../client/page/practice/hints.js";
import { extrasOf, withDefaults } from "../../client/page/rules/choices.js";
import { ruleBook } from "../../client/page/rules/rule-book.js";
import { secondsOffered } from "../../client/page/settings/seconds-offered.js";

const rulesWith = (...changes) => withDefaults({ rules: Object.assign({}, ...changes) }).rules;
const bookFor = (changes) => JSON.stringify(ruleBook(rulesWith(changes)));

test("house rules are spelled out, and a game's own are not", () => {
  const rules = rulesWith({ mode: "quick", time_limit: 90, jokers: true });
  assert.deepEqual(extrasOf(rules), ["Jokers", "Time limit: 1.5 minutes"]);
  assert.deepEqual(extrasOf(rulesWith({ time_limit: 600 })), []);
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
    [{ jokers: true }, "Two jokers join"],
    [{ twos_beat_aces: true }, "a two beats it"],
    [{ battle_limit: 40 }, "After 40 battles"],
    [{ time_limit: 600 }, "After 10 minutes"],
    [{ pack: "numbers" }, '["1C","2D"'],
  ]) {
    assert.ok(bookFor(changes).includes(said), said);
    assert.ok(!bookFor({}).includes(said), said);
  }
  assert.ok(!bookFor({ mode: "quick" }).includes("Win every card"));
});

test("the ladder has each rank of the pack once, lowest first", () => {
  const ranks = (rules) =>
    ruleBook(rulesWith(rules))
      .ladder.map(([rank]) => rank)
      .join("");
  assert.equal(ranks({}), "23456789TJQKA");
  assert.equal(ranks({ pack: "numbers", jokers: true }), "123456789TX");
});

test("a rule that changes nothing is not mentioned", () => {
  const changes = { pack: "numbers", twos_beat_aces: true };
  assert.deepEqual(extrasOf(rulesWith(changes)), ["Pack: Numbers"]);
  assert.equal(bookFor(changes), bookFor({ pack: "numbers" }));
});

test("practice's hint explains whatever counting would get wrong", () => {
  const hint = (cards, rules) =>
    hintFor(
      cards.map((card, seat) => ({ seat, card, down: 0 })),
      rulesWith(rules),
    );
  assert.match(hint(["AS", "7H"], { pack: "numbers" }), /count/);
  assert.match(hint(["AS", "2H"], { pack: "numbers", twos_beat_aces: true }), /count/);
  assert.match(hint(["AS", "7H"], { twos_beat_aces: true }), /ace 14/);
  assert.match(hint(["AS", "2H"], { twos_beat_aces: true }), /a two beats it/);
  assert.match(hint(["X1", "AH", "2H"], { jokers: true, twos_beat_aces: true }), /joker/);
});

test("practice speaks of a war only when the best cards tie", () => {
  const prompts = (cards, rules) =>
    [0, 1, 2].map((misses) => {
      const plays = cards.map((card, seat) => ({ seat, card, down: 0 }));
      return promptFor({ plays, rules: rulesWith(rules) }, misses);
    });
  const [, hint, told] = prompts(["3S", "9H", "3D"], {});
  assert.equal(hint, "Let’s count. Which has the most?");
  assert.equal(told, "This one wins. Tap it!");
  assert.deepEqual(prompts(["3S", "9H", "3D"], { lowest_wins: true }), [
    "Which card is lowest? Tap it!",
    "Let’s count. Which has the fewest?",
    "The best ones are the same. Tap “War!”",
  ]);
});
