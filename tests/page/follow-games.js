// Plays the games that test_engines_agree.py sends, one to a line, and fails at the first difference.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";

import { faceUp } from "../../client/page/engine/cards.js";
import { recordOf, replay } from "../../client/page/engine/record.js";

const asRows = (plays) => plays.map((play) => [play.seat, faceUp(play).join("+"), play.down]);

function moment({ game, events }) {
  const told = events.map(({ type, ...fields }) => [
    type,
    type === "revealed" ? { cards: asRows(fields.cards) } : fields,
  ]);
  const stacks = [...game.hands.flatMap(({ deck, won }) => [deck, won]), game.pot, game.aside];
  const cards = stacks.map((stack) => stack.join("")).join("|");
  const result = game.result && Object.values(game.result);
  return [told, cards, asRows(game.table), game.fighting, game.battles, result];
}

const seen = new Set();
let games = 0;
for await (const line of createInterface(process.stdin)) {
  const { rules, record, moments } = JSON.parse(line);
  const dealt = { ...record, rules };
  const ours = [...replay(dealt)];
  for (const [at, outcome] of ours.entries()) {
    const [here, there] = [moment(outcome), moments[at]].map((each) => JSON.stringify(each));
    if (here !== there)
      assert.fail(`Step ${at} of ${JSON.stringify(record)}\npage:   ${here}\nserver: ${there}`);
    for (const { type, reason } of outcome.events) seen.add(reason ?? type);
  }
  assert.deepEqual(recordOf(dealt), record);
  games++;
}
console.log(JSON.stringify({ games, seen: [...seen] }));
