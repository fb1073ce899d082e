// The packs, and the order of their cards.

/** @import { Play, Rules } from "./types.js" */

const RANKS = "23456789TJQKAX";
const NUMBER_RANKS = "A23456789TX";
const JOKERS = ["X1", "X2"];
const STANDARD = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const PACK_ORDER = Object.fromEntries([...STANDARD, ...JOKERS].map((card, at) => [card, at]));

/** @param {Rules} rules */
const ranksOf = (rules) => (rules.pack === "numbers" ? NUMBER_RANKS : RANKS);

/** @param {Rules} rules */
export const packOf = (rules) => [
  ...STANDARD.filter(([rank]) => ranksOf(rules).includes(rank)),
  ...(rules.jokers ? JOKERS : []),
];

/** @param {string[]} cards */
export const inPackOrder = (cards) => [...cards].sort((a, b) => PACK_ORDER[a] - PACK_ORDER[b]);

/** The number that a card stands for. Picture cards and jokers count on from the ten.
 * @param {string} card @param {Rules} rules */
export const numberOf = ([rank], rules) =>
  ranksOf(rules).indexOf(rank) - ranksOf(rules).indexOf("2") + 2;

/** @param {string[]} cards @param {Rules} rules */
export const lowestFirst = (cards, rules) =>
  inPackOrder(cards).sort((a, b) => numberOf(a, rules) - numberOf(b, rules));

/** Each face-up card of a play, in the order drawn. @param {Pick<Play, "card" | "cards">} play */
export const faceUp = ({ card, cards }) => cards ?? [card];

/** As a record's digest spells it. @param {Play} play */
export const spelled = (play) => `${play.seat}:${faceUp(play).join("+")}:${play.down}`;
