// Who wins a battle: how many cards each seat turns up, and what they are worth.

import { numberOf } from "./cards.js";

/** @import { Comparison, Play, Rules } from "./types.js" */

const [TWO, ACE] = [2, 14];

/** @param {number[]} worths */
const highest = (worths) => Math.max(...worths);

/** @param {number[]} worths */
const lowest = (worths) => Math.min(...worths);

/** @param {number[]} worths */
const twoOrHighest = (worths) =>
  highest(worths) === ACE && worths.includes(TWO) ? TWO : highest(worths);

/** @param {Rules} rules @returns {Comparison} */
export const comparisonOf = (rules) => ({
  cardsUp: 1,
  worth: ([card]) => numberOf(card, rules),
  best: rules.lowest_wins ? lowest : rules.twos_beat_aces ? twoOrHighest : highest,
});

/** The seats whose face-up cards win. Several are a tie.
 * @param {Pick<Play, "seat" | "card">[]} plays @param {Comparison} comparison */
export function bestSeats(plays, { worth, best }) {
  const worths = plays.map(({ card }) => worth([card]));
  const winning = best(worths);
  return plays.filter((_, at) => worths[at] === winning).map(({ seat }) => seat);
}
