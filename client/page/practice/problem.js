// What Practice asks about some cards, and what the answer is.

import { faceUp, numberOf } from "../engine/cards.js";
import { bestSeats, comparisonOf } from "../engine/comparison.js";
import { asWritten, figureOf, hasSums } from "../protocol/sums.js";
import { asDrawn } from "../protocol/views.js";
import { forEngine } from "../rules/choices.js";

/** @import { ShownCard, Values } from "../protocol/types.js" */

/**
 * @typedef {object} Problem
 * @property {Values} rules
 * @property {ShownCard[]} plays One child's cards for a total, and otherwise everyone's.
 */
/** @typedef {number | null} Answer A total, or the seat that wins, or null for a tie. */

/** @param {Values} rules */
export const compareOf = (rules) => String(rules.compare ?? "card");

/** Otherwise the child says who wins. @param {Values} rules */
export const asksForTotal = (rules) => !["card", "fraction"].includes(compareOf(rules));

/** @param {Problem} problem @returns {Answer} */
export function solutionOf({ rules, plays }) {
  const comparison = comparisonOf(forEngine(rules));
  if (asksForTotal(rules)) return comparison.worth(faceUp(plays[0]));
  const best = bestSeats(plays, comparison);
  return best.length > 1 ? null : best[0];
}

/** A seat's cards in the order in which they are written, each with its number.
 * @param {ShownCard} play @param {Values} rules */
export function termsOf(play, rules) {
  if (!hasSums(rules))
    return [{ card: asDrawn(play.card, rules), number: numberOf(play.card, forEngine(rules)) }];
  return asWritten(faceUp(play), rules).map((card) => ({ card, number: figureOf(card) }));
}
