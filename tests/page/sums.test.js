import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { sumText } from "../../client/page/protocol/sums.js";
import { withDefaults } from "../../client/page/rules/choices.js";
import { ruleBook } from "../../client/page/rules/rule-book.js";
import { worthText } from "../../client/page/rules/worth.js";
import { sumLines } from "../../client/page/speech/sums.js";
import { formatterFor, LANGUAGES, readMessages } from "../../scripts/page/messages.mjs";

const rulesOf = (compare, more) =>
  withDefaults({ rules: { mode: "quick", pack: "numbers", compare, ...more } }).rules;
const playsOf = (...hands) =>
  hands.map((hand, seat) => ({ seat, card: hand.slice(0, 2), cards: hand.split(" "), down: 0 }));

for (const [compare, hand, written, worth, turned, settled] of [
  ["sum", "5H 7S", "5 + 7", "12", "", "5 plus 7 is 12."],
  ["difference", "4H TS", "10 − 4", "6", "", "10 minus 4 is 6."],
  ["product", "6H AS", "6 × 1", "6", "", "6 times 1 is 6."],
  ["fraction", "8H 6S", "6/8", "3/4", "6 eighths.", ""],
  ["fraction", "AH 2S", "1/2", "1/2", "one half.", ""],
  ["fraction", "4H 4S", "4/4", "1", "4 quarters.", ""],
  ["tens", "TH 7S", "7, 0", "70", "", "70!"],
  ["hundreds", "AH TS 9C", "9, 1, 0", "910", "", "910!"],
])
  test(`${compare}: ${hand} is written ${written}, and its answer is said only at the end`, () => {
    const rules = rulesOf(compare);
    assert.equal(sumText(hand.split(" "), rules), written);
    assert.equal(worthText(hand.split(" "), rules), worth);
    assert.deepEqual(sumLines(playsOf(hand), rules, Infinity), { turned, settled });
  });

test("with little time only the winning sum is read, and with less, none", () => {
  const plays = playsOf("7H 5S", "2H 3S");
  assert.equal(sumLines(plays, rulesOf("sum"), 3000).settled, "7 plus 5 is 12.");
  assert.equal(
    sumLines(plays, rulesOf("sum", { lowest_wins: true }), 3000).settled,
    "2 plus 3 is 5.",
  );
  assert.equal(sumLines(plays, rulesOf("sum"), 1000).settled, "");
});

test("every language has a different name for each fraction", () => {
  for (const language of LANGUAGES) {
    const say = formatterFor(language).compile(readMessages(language)["speech.fraction"]);
    const names = new Set();
    for (let bottom = 1; bottom <= 10; bottom++)
      for (let top = 1; top <= bottom; top++)
        names.add(say({ top: `${top}`, bottom: `${bottom}` }));
    assert.equal(names.size, 55, language);
  }
});

test("the examples in How to play win and tie as they say", () => {
  for (const compare of ["sum", "difference", "product", "fraction", "tens", "hundreds"])
    for (const lowest_wins of [false, true]) {
      const [won, tied] = ruleBook(rulesOf(compare, { lowest_wins })).steps.slice(-2);
      assert.deepEqual(
        won.hands.map(({ wins }) => wins),
        [!lowest_wins, lowest_wins],
      );
      assert.match(won.text, lowest_wins ? /smallest/ : /largest/);
      assert.equal(tied.hands[0].worth, tied.hands[1].worth);
    }
});

test("where the lowest wins, How to play never says that the highest does", () => {
  const book = ruleBook(withDefaults({ rules: { lowest_wins: true, jokers: true } }).rules);
  assert.doesNotMatch(JSON.stringify(book), /highest|They beat/);
});
