// A seat's face-up cards as the sum that they make, in a game that turns up more than one.

import { asDrawn } from "./views.js";

/** @import { Values } from "./types.js" */

/** What stands between the cards. Digits have nothing. @type {Record<string, string | undefined>} */
export const SIGNS = { sum: "+", difference: "−", product: "×", fraction: "/" };

/** @param {Values} rules */
export const hasSums = ({ compare = "card" }) => compare !== "card";

/** The number printed on a card. @param {string} card As it is drawn. */
export const figureOf = ([rank]) => (rank === "T" ? 10 : Number(rank));

/** The cards as they are drawn, in the order in which they are read.
 * @param {string[]} cards @param {Values} rules */
export function asWritten(cards, rules) {
  const drawn = cards.map((card) => asDrawn(card, rules));
  if (rules.compare === "sum" || rules.compare === "product") return drawn;
  const rising = drawn.sort((a, b) => figureOf(a) - figureOf(b));
  return rules.compare === "fraction" ? rising : rising.reverse();
}

/** Such as "9 − 4" or "3/4". Digits are kept apart, since the number that they make is the answer.
 * @param {string[]} cards @param {Values} rules */
export function sumText(cards, rules) {
  const sign = SIGNS[String(rules.compare)];
  return asWritten(cards, rules)
    .map(figureOf)
    .join(sign === "/" ? sign : sign ? ` ${sign} ` : ", ");
}
