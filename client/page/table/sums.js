// Draws a seat's cards as the sum that they make, and what it comes to.

import { comparisonOf } from "../engine/comparison.js";
import { asWritten, figureOf, SIGNS } from "../protocol/sums.js";
import { forEngine } from "../rules/choices.js";
import { worthText } from "../rules/worth.js";
import { cardBack, cardFront, element } from "./dom.js";

/** @import { Values } from "../protocol/types.js" */

export { sumLines } from "../speech/sums.js";
export { worthText };

// In the widths of a face. sums.css draws these.
const [FACE_HEIGHT, SIGN, GAP, BAR] = [1.4, 0.5, 0.06, 0.24];
// In card widths, like the layout.
const WORTH_HEIGHT = 0.42;
const NARROW_SPOT = 1.4;
const FRACTION_FACE = 0.66;

/** The room that a game's cards and their worth need in a seat of some shape.
 * @param {Values} rules @param {string} shape @returns {import("./layout.js").SpotSize} */
export function spotSize(rules, shape) {
  if (rules.compare === "fraction") {
    const height = FRACTION_FACE * (2 * FACE_HEIGHT + BAR) + WORTH_HEIGHT;
    return { width: 1, height, face: FRACTION_FACE };
  }
  const { cardsUp } = comparisonOf(forEngine(rules));
  const faces = cardsUp + (cardsUp - 1) * (SIGNS[String(rules.compare)] ? SIGN : GAP);
  const face = shape === "tall" ? NARROW_SPOT / faces : 0.85;
  return { width: faces * face, height: FACE_HEIGHT * face + WORTH_HEIGHT, face };
}

/** Digits run from left to right in every language. @param {HTMLElement[]} cards @param {Values} rules */
function laidOut(cards, { compare }) {
  const sign = SIGNS[String(compare)];
  const between = sign ? [element("span", "sign", sign)] : [];
  const attributes = { class: "sum", "data-compare": String(compare), dir: "ltr" };
  return element("div", attributes, cards[0], ...between, ...cards.slice(1));
}

/** @param {string[]} cards @param {Values} rules */
export function sumFaceUp(cards, rules) {
  const faces = asWritten(cards, rules).map((card) => {
    const face = cardFront(card);
    face.dataset.figure = String(figureOf(card));
    face.dataset.suit = card[1];
    return face;
  });
  return laidOut(faces, rules);
}

/** @param {Values} rules */
export const sumFaceDown = (rules) =>
  laidOut(
    Array.from({ length: comparisonOf(forEngine(rules)).cardsUp }, () => cardBack()),
    rules,
  );

/** A fraction has a bar too, which shows its size. @param {string[]} cards @param {Values} rules */
export function worthLabel(cards, rules) {
  const label = element("span", { class: "worth", dir: "ltr" }, `= ${worthText(cards, rules)}`);
  if (rules.compare === "fraction") {
    const [top, bottom] = asWritten(cards, rules).map(figureOf);
    const share = label.appendChild(element("span", "share"));
    share.style.setProperty("--share", `${(100 * top) / bottom}%`);
  }
  return label;
}
