// Sums, said as a teacher would say them.

import { faceUp } from "../engine/cards.js";
import { bestSeats, comparisonOf } from "../engine/comparison.js";
import { asWritten, figureOf, SIGNS } from "../protocol/sums.js";
import { forEngine } from "../rules/choices.js";
import { t } from "../words/t.js";
import { MOST_CARDS_READ, TAKER_MS } from "./script.js";

/** @import { ShownCard, Values } from "../protocol/types.js" */

// About how long each takes to say.
const EQUATION_MS = 2000;
const NUMBER_MS = 1000;

/** Such as "7 plus 5" or "three quarters", and never what it comes to.
 * @param {string[]} cards @param {Values} rules */
export function spokenSum(cards, rules) {
  const figures = asWritten(cards, rules).map((card) => String(figureOf(card)));
  const [first, second] = figures;
  const compare = String(rules.compare);
  if (compare === "fraction") return t("speech.fraction", { top: first, bottom: second });
  return SIGNS[compare] ? t("speech.sum", { compare, first, second }) : figures.join(", ");
}

/** @param {string[]} cards @param {Values} rules */
function withAnswer(cards, rules) {
  const sum = spokenSum(cards, rules);
  if (rules.compare === "fraction") return t("speech.cards", { cards: [sum] });
  const worth = String(comparisonOf(forEngine(rules)).worth(cards));
  return SIGNS[String(rules.compare)]
    ? t("speech.equation", { sum, worth })
    : t("speech.number", { worth });
}

/**
 * What is said as the cards are turned, and what must wait until Practice has had its answer.
 * With too many seats or too little time, only the winning sum is read.
 * @param {ShownCard[]} plays @param {Values} rules @param {number} ms Until the next cards.
 */
export function sumLines(plays, rules, ms) {
  const isFraction = rules.compare === "fraction";
  const eachMs = SIGNS[String(rules.compare)] && !isFraction ? EQUATION_MS : NUMBER_MS;
  const fits = (/** @type {number} */ count) =>
    count <= MOST_CARDS_READ && ms >= count * eachMs + TAKER_MS;
  if (isFraction && fits(plays.length)) {
    const cards = plays.map((play) => spokenSum(faceUp(play), rules));
    return { turned: t("speech.cards", { cards }), settled: "" };
  }
  const [best] = bestSeats(plays, comparisonOf(forEngine(rules)));
  const winning = plays.filter(({ seat }) => seat === best && fits(1));
  const read = fits(plays.length) ? plays : winning;
  return { turned: "", settled: read.map((play) => withAnswer(faceUp(play), rules)).join(" ") };
}
