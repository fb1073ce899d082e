// Who wins a battle: how many cards each seat turns up, and what they are worth.

import { faceUp, numberOf } from "./cards.js";

/** @import { Comparison, Play, Rules } from "./types.js" */

const [TWO, ACE] = [2, 14];

/** @param {number[]} worths */
const highest = (worths) => Math.max(...worths);

/** @param {number[]} worths */
const lowest = (worths) => Math.min(...worths);

/** @param {number[]} worths */
const twoOrHighest = (worths) =>
  highest(worths) === ACE && worths.includes(TWO) ? TWO : highest(worths);

/** A ten is the digit 0. @param {number[]} numbers */
function largestNumber(numbers) {
  const digits = numbers.map((number) => number % 10).sort((a, b) => b - a);
  return Number(digits.join(""));
}

/** For each `compare`: how many cards are turned up, and what their numbers come to.
 * @type {Record<string, [number, (numbers: number[]) => number]>} */
const ARITHMETIC = {
  card: [1, ([number]) => number],
  sum: [2, ([a, b]) => a + b],
  difference: [2, ([a, b]) => Math.abs(a - b)],
  product: [2, ([a, b]) => a * b],
  // Division is correctly rounded, so equal fractions give the very same number.
  fraction: [2, (numbers) => lowest(numbers) / highest(numbers)],
  tens: [2, largestNumber],
  hundreds: [3, largestNumber],
};

/** @param {Rules} rules @returns {Comparison} */
export function comparisonOf(rules) {
  const [cardsUp, workOut] = ARITHMETIC[rules.compare ?? "card"];
  // The numbers pack has no high ace, though a sum or a product can come to as much.
  const twosBeatAces = rules.twos_beat_aces && rules.pack !== "numbers";
  return {
    cardsUp,
    worth: (cards) => workOut(cards.map((card) => numberOf(card, rules))),
    best: rules.lowest_wins ? lowest : twosBeatAces ? twoOrHighest : highest,
  };
}

/** The seats whose face-up cards win. Several are a tie.
 * @param {Pick<Play, "seat" | "card" | "cards">[]} plays @param {Comparison} comparison */
export function bestSeats(plays, { worth, best }) {
  const worths = plays.map((play) => worth(faceUp(play)));
  const winning = best(worths);
  return plays.filter((_, at) => worths[at] === winning).map(({ seat }) => seat);
}
