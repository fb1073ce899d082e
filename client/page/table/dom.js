// The table is built by hand, because its cards are measured and moved between two pictures.
// Text only ever goes in as text.

import { faceArt } from "../art/avatars.js";
import { cardArt } from "../art/cards.js";
import { iconArt } from "../art/icons.js";
import { svgOf } from "../art/svg.js";
import { beatWidth, cardName } from "../words/phrases.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} [attributes] A string is the class.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) node.setAttribute(name, String(value));
  fill(node, ...children);
  return node;
}

/** @param {Element} node @param {Child[]} children */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {import("../art/icons.js").IconName} name */
export const icon = (name) => svgOf(iconArt(name));

/** @param {import("../protocol/views.js").Face} face */
export const avatar = (face) => element("span", `avatar colour-${face.seat}`, svgOf(faceArt(face)));

/** @param {string} [beat] Printed on it, for the stakes of a war. */
export function cardBack(beat) {
  if (!beat) return element("span", "card back");
  const label = element("b", { "aria-hidden": "true", translate: "no" }, beat);
  label.style.setProperty("--length", String(beatWidth(beat)));
  return element("span", "card back", label);
}

/** @param {string} card */
export const cardFront = (card) =>
  element(
    "span",
    { class: "card", role: "img", "aria-label": cardName(card), translate: "no" },
    svgOf(cardArt(card)),
  );
