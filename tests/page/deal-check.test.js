import assert from "node:assert/strict";
import { test } from "node:test";

import { spelled } from "../../client/page/engine/cards.js";
import { checkDeal } from "../../client/page/fairness/check.js";
import { newStorage, newTab, Player } from "./device.js";

/** The test vector of docs/fairness.md, and all that a browser would have seen of it. */
function played(rules) {
  const ann = new Player(newTab(newStorage(), () => "0123456789abcdef".repeat(2)));
  ann.ask("create", { name: "Ann", key: "k".repeat(16), rules });
  ann.ask("add_walter");
  ann.ask("start", { salt: "pepper" });
  const seen = {};
  while (!ann.game.result) {
    ann.flip();
    const { step, cards } = ann.last("update").events.find(({ type }) => type === "revealed");
    seen[step] = cards.map(spelled);
  }
  const { commitment, salt } = ann.game;
  const evidence = { commitment, salt, seenBeforeDeal: true, seen };
  return { game: ann.game, rules: ann.room.rules, evidence };
}

function findingsAfter(tamper, chosen = {}) {
  const { game, rules, evidence } = played(chosen);
  tamper({ game, rules, evidence });
  return checkDeal(game, rules, evidence)
    .filter(({ outcome }) => outcome !== "passed")
    .map(({ subject, outcome }) => `${subject} ${outcome}`);
}

test("an honest game passes, however much of it was missed", () => {
  assert.deepEqual(
    findingsAfter(() => {}),
    [],
  );
  assert.deepEqual(
    findingsAfter(({ evidence }) => (evidence.seen = { 60: evidence.seen[60] })),
    [],
  );
});

test("a deal still passes once a tournament has taken a player's name away", () => {
  assert.deepEqual(
    findingsAfter(({ game }) => Object.assign(game.players[0], { name: "?", left: true })),
    [],
  );
});

test("a card that was changed long after the first shuffle is caught", () => {
  assert.deepEqual(
    findingsAfter(({ evidence }) => (evidence.seen[70][0] = "0:X1:0")),
    ["cards failed"],
  );
});

test("the second card of a turn is checked as the first is", () => {
  const sums = { mode: "quick", pack: "numbers", compare: "sum" };
  const seeing = (play) => findingsAfter(({ evidence }) => (evidence.seen[1][0] = play), sums);
  assert.deepEqual(seeing("0:AH+3H:0"), []);
  assert.deepEqual(seeing("0:AH+9H:0"), ["cards failed"]);
});

test("another ending is caught", () => {
  for (const tamper of [
    ({ game }) => (game.result.winners = [0]),
    ({ game }) => game.result.places.reverse(),
    ({ game }) => game.players[0].won++,
    ({ game }) => game.battle--,
    ({ game }) =>
      Object.assign(game, { battle: 999, result: { ...game.result, reason: "stopped" } }),
  ])
    assert.deepEqual(findingsAfter(tamper), ["result failed"]);
});

test("a rule that this page does not know accuses nobody", () => {
  assert.deepEqual(
    findingsAfter(({ rules }) => (rules.pack = "tarot")),
    ["result unseen"],
  );
  assert.deepEqual(
    findingsAfter(({ rules }) => (rules.trumps = true)),
    ["result unseen"],
  );
});

test("the dealt cards that the first release noted still count", () => {
  const noted =
    (card) =>
    ({ evidence }) => {
      delete evidence.seen;
      evidence.hands = [{ laid: ["2C", null, card] }, { laid: ["KC"] }];
    };
  assert.deepEqual(findingsAfter(noted("4C")), []);
  assert.deepEqual(findingsAfter(noted("4D")), ["cards failed"]);
});

test("a secret that a restored server has used before proves nothing, and hides no changed card", () => {
  const { game, rules, evidence } = played();
  const outcomes = () =>
    checkDeal(game, rules, evidence, true).map((f) => `${f.subject} ${f.outcome}`);
  assert.deepEqual(outcomes(), ["wentBack unseen", "cards passed", "result passed"]);
  evidence.seen[70][0] = "0:X1:0";
  assert.equal(outcomes()[1], "cards failed");
});
