// The pack, and which card beats which.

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

/** @param {string[]} cards @param {Rules} rules */
export function lowestFirst(cards, rules) {
  const ranks = ranksOf(rules);
  return inPackOrder(cards).sort((a, b) => ranks.indexOf(a[0]) - ranks.indexOf(b[0]));
}

/** The seats that show the best card. Several are a tie. @param {Play[]} plays @param {Rules} rules */
export function bestSeats(plays, rules) {
  const ranks = ranksOf(rules);
  const highest = ranks[Math.max(...plays.map(({ card }) => ranks.indexOf(card[0])))];
  const twoWins =
    rules.twos_beat_aces && highest === "A" && plays.some(({ card }) => card[0] === "2");
  return plays.filter(({ card }) => card[0] === (twoWins ? "2" : highest)).map(({ seat }) => seat);
}
