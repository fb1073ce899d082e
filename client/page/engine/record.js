// A game played again from its deal, and the record of docs/fairness.md.

import { end } from "./ending.js";
import { deal, step } from "./game.js";
import { sha256Hex } from "./hash.js";
import { commitmentOf, seedOf } from "./shuffle.js";

/** @import { Deal, Outcome, Play } from "./types.js" */

const FORMAT = 1;

/** The deal, then each step, and last the stop if there was one.
 * @param {Deal} dealt @returns {Generator<Outcome>} */
export function* replay({ rules, players, secret, salt, stopped }) {
  const seats = players.map(({ seat }) => seat);
  /** @type {Outcome} */
  let outcome = { game: deal(rules, seats, seedOf(secret, salt)), events: [] };
  yield outcome;
  while (!outcome.game.result) {
    const { game } = outcome;
    outcome = game.battles === stopped?.battle ? end(game, stopped.reason) : step(game);
    yield outcome;
  }
}

/** A step as the digest spells it. @param {Play[]} cards */
const lineOf = (cards) => cards.map(({ seat, card, down }) => `${seat}:${card}:${down}`).join(" ");

/** The line of each step of a game, and how the game ended. @param {Deal} dealt */
export function playOut(dealt) {
  const outcomes = [...replay(dealt)];
  const lines = outcomes
    .flatMap(({ events }) => events)
    .flatMap((event) => (event.type === "revealed" ? [lineOf(event.cards)] : []));
  return { lines, game: outcomes[outcomes.length - 1].game };
}

/** @param {Deal} dealt A game that has ended. */
export function recordOf(dealt) {
  const { players, secret, salt, stopped } = dealt;
  const { lines, game } = playOut(dealt);
  // A verifier from before there was a choice of pack refuses a record that names one.
  const { pack, ...olderRules } = dealt.rules;
  const record = {
    format: FORMAT,
    rules: pack === "numbers" ? dealt.rules : olderRules,
    players,
    commitment: commitmentOf(secret),
    secret,
    salt,
    stopped,
    result: game.result,
    battles: game.battles,
    steps: game.steps,
    digest: sha256Hex(lines.map((line) => `${line}\n`).join("")),
  };
  return { ...record, checksum: sha256Hex(JSON.stringify(record, withSortedKeys).normalize()) };
}

/** @param {string} _ @param {unknown} value */
function withSortedKeys(_, value) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
