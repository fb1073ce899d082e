// What is read aloud of a game. The less time there is before the next cards, the less is said.

import { t } from "../words/t.js";

/** @import { Play } from "../engine/types.js" */
/** @typedef {{ms: number, pack?: unknown}} Moment `ms` is the time until the next cards, or Infinity. */

// About how long each takes to say.
const CARD_MS = 500;
const TAKER_MS = 1000;
const WORD_MS = 700;
const MOST_CARDS_READ = 4;

/** Suits don't matter, so they are left out. @param {string} card @param {Moment} moment */
const rankName = ([rank], { pack }) =>
  t("speech.rank", { rank: rank === "A" && pack === "numbers" ? "1" : rank });

/** @param {Play[]} plays @param {Moment} moment */
const hasTimeForCards = (plays, { ms }) =>
  plays.length <= MOST_CARDS_READ && ms >= plays.length * CARD_MS + TAKER_MS;

/** @param {Play[]} plays @param {Moment} moment */
export const cardsLine = (plays, moment) =>
  hasTimeForCards(plays, moment)
    ? t("speech.cards", { cards: plays.map(({ card }) => rankName(card, moment)) })
    : "";

/** @param {{seat: number, name: string}} taker @param {Play[]} plays @param {Moment} moment */
export function takerLine({ seat, name }, plays, moment) {
  if (moment.ms < CARD_MS + TAKER_MS) return moment.ms < WORD_MS ? "" : name;
  const card = plays.find((play) => play.seat === seat)?.card;
  return card && !hasTimeForCards(plays, moment)
    ? t("speech.takesWith", { name, card: rankName(card, moment) })
    : t("speech.takes", { name });
}

/** @param {Moment} moment */
export const warLine = ({ ms }) => (ms < WORD_MS ? "" : t("speech.war"));

/** @param {{seat: number, name: string}[]} awaited @param {number[]} ours */
export function turnLine(awaited, ours) {
  if (ours.length === 1 && awaited.some(({ seat }) => seat === ours[0]))
    return t("speech.yourTurn");
  if (!awaited.length || awaited.length > MOST_CARDS_READ) return "";
  return t("speech.turn", { names: awaited.map(({ name }) => name), count: awaited.length });
}
