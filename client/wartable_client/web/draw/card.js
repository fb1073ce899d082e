import { cardFace } from "../art/cards.js";
import { words } from "../words.js";
import { element } from "./dom.js";

/** @param {string} [letter] Printed on it, for the stakes of a war. */
export const cardBack = (letter) =>
  element("span", "card back", letter && element("b", { "aria-hidden": "true" }, letter));

/** @param {string} card */
export const cardFront = (card) =>
  element(
    "span",
    { class: "card", role: "img", "aria-label": words.cardName(card) },
    cardFace(card),
  );
