// Who has won, and in which places the others come.

/** @import { Game, Hand, Outcome } from "./types.js" */

/** @param {Hand} hand */
export const cardsHeld = ({ deck, won }) => deck.length + won.length;

/** Those of `hands` that score highest. @param {Hand[]} hands @param {(hand: Hand) => number} score */
export function highest(hands, score) {
  const best = Math.max(...hands.map(score));
  return hands.filter((hand) => score(hand) === best);
}

/** @param {Hand[]} hands */
export const seatsOf = (hands) => hands.map(({ seat }) => seat);

/** By cards held, and then those with none, the last one out first.
 * @param {Hand[]} hands @param {number} battles @returns {number[][]} */
function placesOf(hands, battles) {
  if (!hands.length) return [];
  const best = highest(hands, (hand) => cardsHeld(hand) || (hand.outAt ?? battles) - battles);
  const others = hands.filter((hand) => !best.includes(hand));
  return [seatsOf(best), ...placesOf(others, battles)];
}

/** Ends a game between two battles. Unless the winners are given, most cards wins.
 * @param {Game} game @param {string} reason @returns {Outcome} */
export function end(game, reason, winners = seatsOf(highest(game.hands, cardsHeld))) {
  const others = game.hands.filter(({ seat }) => !winners.includes(seat));
  const places = [winners, ...placesOf(others, game.battles)];
  return {
    game: { ...game, fighting: [], result: { winners, reason, places } },
    events: [{ type: "ended", winners, reason }],
  };
}
