import { bestSeats, comparisonOf } from "../engine/comparison.js";
import { asDrawn } from "../protocol/views.js";
import { aboutRule, forEngine, selectors, switchedOn } from "../rules/choices.js";
import { t } from "../words/t.js";

/** @import { ShownCard, Values } from "../protocol/types.js" */

/** @param {ShownCard[]} plays @param {Values} rules */
const winnersBy = (plays, rules) => bestSeats(plays, comparisonOf(forEngine(rules))).join();

/** What a child needs to know to tell these apart. @param {ShownCard[]} plays @param {Values} rules */
export function hintFor(plays, rules) {
  const shows = (/** @type {string} */ ranks) =>
    plays.some(({ card }) => ranks.includes(asDrawn(card, rules)[0]));
  const deciding = switchedOn(rules).find(
    (name) => winnersBy(plays, { ...rules, [name]: false }) !== winnersBy(plays, rules),
  );
  if (deciding) return aboutRule(rules, deciding);
  if (shows("X")) return t("book.jokers", selectors(rules));
  return shows("JQKA") ? t("practice.hint.pictures") : t("practice.hint.count");
}
