// What a seat's cards come to, as it is written.

import { comparisonOf } from "../engine/comparison.js";
import { asWritten, figureOf } from "../protocol/sums.js";
import { numeral } from "../words/t.js";
import { forEngine } from "./choices.js";

/** @import { Values } from "../protocol/types.js" */

/** @param {number} a @param {number} b @returns {number} */
const commonFactor = (a, b) => (b ? commonFactor(b, a % b) : a);

/** A fraction is put in its lowest terms, which explains a tie.
 * @param {string[]} cards @param {Values} rules */
export function worthText(cards, rules) {
  if (rules.compare !== "fraction") return numeral(comparisonOf(forEngine(rules)).worth(cards));
  const [top, bottom] = asWritten(cards, rules).map(figureOf);
  const factor = commonFactor(top, bottom);
  return top === bottom ? "1" : `${top / factor}/${bottom / factor}`;
}
