// A game played again from its deal, and the record of docs/fairness.md.

import { RULE_OPTIONS } from "../protocol/declared.js";
import { spelled } from "./cards.js";
import { end } from "./ending.js";
import { deal, step } from "./game.js";
import { sha256Hex } from "./hash.js";
import { commitmentOf, seedOf } from "./shuffle.js";

/** @import { Deal, Outcome, Rules } from "./types.js" */

const FORMAT = 1;
// The rules that there were when the format was fixed. This never grows.
const ALWAYS_RECORDED = [
  ...["mode", "face_down", "won_cards", "short_war", "jokers", "twos_beat_aces", "deal"],
  ...["battle_limit", "time_limit"],
];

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

/** The line of each step of a game, and how the game ended. @param {Deal} dealt */
export function playOut(dealt) {
  const outcomes = [...replay(dealt)];
  const lines = outcomes
    .flatMap(({ events }) => events)
    .flatMap((event) => (event.type === "revealed" ? [event.cards.map(spelled).join(" ")] : []));
  return { lines, game: outcomes[outcomes.length - 1].game };
}

/** A newer rule is left out at its default, so that adding one changes no game's checksum.
 * @param {Rules} rules */
function recorded(rules) {
  const defaults = new Map(RULE_OPTIONS.map((option) => [option.name, option.default]));
  return Object.fromEntries(
    Object.entries(rules).filter(
      ([name, value]) => ALWAYS_RECORDED.includes(name) || value !== defaults.get(name),
    ),
  );
}

/** @param {Deal} dealt A game that has ended. */
export function recordOf(dealt) {
  const { players, secret, salt, stopped } = dealt;
  const { lines, game } = playOut(dealt);
  const record = {
    format: FORMAT,
    rules: recorded(dealt.rules),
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
