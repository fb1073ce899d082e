// What Practice says: the question, a hint after one wrong answer, and the answer after two.

import { asDrawn } from "../protocol/views.js";
import { aboutRule } from "../rules/about-rule.js";
import { selectors, switchedOn } from "../rules/choices.js";
import { t } from "../words/t.js";
import { asksForTotal, compareOf, solutionOf, termsOf } from "./problem.js";

/** @import { ShownCard, Values } from "../protocol/types.js" */
/** @import { Problem } from "./problem.js" */

export const MISSES_BEFORE_TELLING = 2;

/** @param {Problem} problem */
function valuesOf({ rules, plays }) {
  const [a, b = 0] = termsOf(plays[0], rules).map(({ number }) => number);
  return { ...selectors(rules), count: plays.length, a, b };
}

/** What a child needs to know to tell single cards apart. @param {ShownCard[]} plays @param {Values} rules */
export function hintFor(plays, rules) {
  const shows = (/** @type {string} */ ranks) =>
    plays.some(({ card }) => ranks.includes(asDrawn(card, rules)[0]));
  const solution = solutionOf({ rules, plays });
  // The question itself says when the lowest wins.
  const deciding = switchedOn(rules).find(
    (name) =>
      name !== "lowest_wins" &&
      solutionOf({ rules: { ...rules, [name]: false }, plays }) !== solution,
  );
  if (deciding) return aboutRule(rules, deciding);
  if (shows("X")) return t("book.jokers", selectors(rules));
  if (shows("JQKA")) return t("practice.hint.pictures");
  // Among several, two that are the same make a war only if they are the best.
  const values = valuesOf({ rules, plays });
  if (rules.lowest_wins) return t("practice.hint.fewest", values);
  return plays.length > 2 ? t("practice.hint.most") : t("practice.hint.count");
}

/** @param {Problem} problem @param {number} misses How many wrong answers it has had. */
export function promptFor(problem, misses) {
  const { rules, plays } = problem;
  const values = valuesOf(problem);
  const isFraction = compareOf(rules) === "fraction";
  const solution = solutionOf(problem);
  if (asksForTotal(rules)) {
    if (!misses) return t("practice.total", values);
    if (misses < MISSES_BEFORE_TELLING) return t("practice.hint.total", values);
    return t("practice.told.total", { total: Number(solution) });
  }
  if (!misses) {
    if (isFraction) return t("practice.fraction", values);
    return rules.lowest_wins ? t("practice.lowest", values) : t("practice.question", values);
  }
  if (misses < MISSES_BEFORE_TELLING)
    return isFraction ? t("practice.hint.bars", values) : hintFor(plays, rules);
  if (solution !== null) return t("practice.told.winner");
  return plays.length > 2 ? t("practice.told.tie") : t("practice.hint.tie");
}
