// What is read aloud of a game. The less time there is before the next cards, the less is said:
// `ms` is that time, or Infinity if the game will wait for somebody.

import { shownName, t } from "../words/t.js";

/** @import { Play } from "../engine/types.js" */

// About how long each takes to say.
const CARD_MS = 500;
export const TAKER_MS = 1000;
const WORD_MS = 700;
export const MOST_CARDS_READ = 4;

/** Suits don't matter, so they are left out. @param {string} card As it is drawn. */
const rankName = ([rank]) => t("speech.rank", { rank });

/** @param {Play[]} plays @param {number} ms */
const hasTimeForCards = (plays, ms) =>
  plays.length <= MOST_CARDS_READ && ms >= plays.length * CARD_MS + TAKER_MS;

/** @param {Play[]} plays @param {number} ms */
export const cardsLine = (plays, ms) =>
  hasTimeForCards(plays, ms)
    ? t("speech.cards", { cards: plays.map(({ card }) => rankName(card)) })
    : "";

/** @param {{seat: number, name: string}} taker @param {Play[]} plays @param {number} ms */
export function takerLine({ seat, name }, plays, ms) {
  if (ms < CARD_MS + TAKER_MS) return ms < WORD_MS ? "" : shownName(name);
  const card = plays.find((play) => play.seat === seat)?.card;
  return card && !hasTimeForCards(plays, ms)
    ? t("speech.takesWith", { name, card: rankName(card) })
    : t("speech.takes", { name });
}

/** @param {number} ms */
export const warLine = (ms) => (ms < WORD_MS ? "" : t("speech.war"));

/** @param {{seat: number, name: string}[]} awaited @param {number[]} ours */
export function turnLine(awaited, ours) {
  if (ours.length === 1 && awaited.some(({ seat }) => seat === ours[0]))
    return t("speech.yourTurn");
  if (!awaited.length || awaited.length > MOST_CARDS_READ) return "";
  return t("speech.turn", { names: awaited.map(({ name }) => name), count: awaited.length });
}
