import { t } from "../words/t.js";

const RANKS = "123456789TJQKA";

/** The number that a card stands for, or 0 for a joker. @param {string} card As drawn. */
export const worthOf = ([rank]) => RANKS.indexOf(rank) + 1;

/** What a child needs to know to tell these apart.
 * @param {string[]} cards As drawn. @param {import("../protocol/types.js").Values} rules */
export function hintFor(cards, rules) {
  const shows = (/** @type {string} */ ranks) => cards.some(([rank]) => ranks.includes(rank));
  if (shows("X")) return t("book.jokers");
  if (rules.twos_beat_aces && shows("A") && shows("2")) return t("book.twosBeatAces");
  return shows("JQKA") ? t("practice.hint.pictures") : t("practice.hint.count");
}
