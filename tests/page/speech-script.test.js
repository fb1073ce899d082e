import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { cardsLine, takerLine, turnLine, warLine } from "../../client/page/speech/script.js";

const playsOf = (...cards) => cards.map((card, seat) => ({ seat, card, down: 0 }));
const [mia, ben] = ["Mia", "Ben"].map((name, seat) => ({ seat, name }));

function lines(plays, ms) {
  return [cardsLine(plays, ms), takerLine(mia, plays, ms), warLine(ms)];
}

test("the faster a game plays itself, the less is said", () => {
  const plays = playsOf("KH", "7S");
  assert.deepEqual(lines(plays, Infinity), ["King and Seven.", "Mia takes them.", "War!"]);
  assert.deepEqual(lines(plays, 1500), ["", "King! Mia takes them.", "War!"]);
  assert.deepEqual(lines(plays, 1000), ["", "Mia", "War!"]);
  assert.deepEqual(lines(plays, 300), ["", "", ""]);
});

test("at a big table only the winning card is named", () => {
  const plays = playsOf("X1", "2S", "3S", "4S", "5S");
  assert.deepEqual(lines(plays, Infinity).slice(0, 2), ["", "Joker! Mia takes them."]);
});

test("in the numbers pack an ace is a one", () => {
  assert.equal(cardsLine(playsOf("1H", "TS"), Infinity), "One and Ten.");
});

test("a shared device says whose turn it is by name", () => {
  assert.equal(turnLine([mia, ben], [0]), "Your turn.");
  assert.equal(turnLine([ben], [0]), "It is Ben’s turn.");
  assert.equal(turnLine([mia, ben], [0, 1]), "Mia and Ben, it is your turn.");
  assert.equal(turnLine([], [0]), "");
});
