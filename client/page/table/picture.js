// One still frame of the table. A view gives the frame at rest; scenes make the ones between.

import { faceUp } from "../engine/cards.js";
import { seatOf, winnersOf } from "../protocol/views.js";

/** @import { Game, Player, ShownCard, Room } from "../protocol/types.js" */

/**
 * @typedef {object} Spot What lies in front of a seat.
 * @property {string[]} shown Face-up cards, oldest first.
 * @property {string[]} latest Those of them that were turned up last.
 * @property {number} stakes Face-down cards of the latest war.
 * @property {boolean} laid Whether a card waits there to be turned.
 *
 * @typedef {object} Picture
 * @property {Room} room
 * @property {Game} game
 * @property {Record<number, Spot>} spots
 * @property {number[]} fighting Seats in the step.
 * @property {number[]} [marked] Seats whose cards win, once that may be known.
 * @property {string} [caption] Set while a scene plays.
 * @property {boolean} [war] Whether "War!" is showing.
 */

/** @param {Game} game @param {ShownCard[]} plays @param {number[]} [laid] @returns {Record<number, Spot>} */
export function spotsOf(game, plays, laid = []) {
  return Object.fromEntries(
    game.players.map(({ seat }) => {
      const own = plays.filter((play) => play.seat === seat);
      return [
        seat,
        {
          shown: own.flatMap(faceUp),
          latest: own.slice(-1).flatMap(faceUp),
          stakes: own.at(-1)?.down ?? 0,
          laid: laid.includes(seat),
        },
      ];
    }),
  );
}

/** @param {Room} room @param {Game} served @param {number[]} tapped Our flips still on their way. @returns {Picture} */
export function pictureAtRest(room, served, tapped) {
  const fighting = served.result ? [] : served.fighting;
  const awaited = served.awaited.filter((seat) => !tapped.includes(seat));
  const game = { ...served, awaited };
  const war = game.table.length > 0;
  const ready = game.players.filter(
    ({ seat, deck }) => deck > 0 && fighting.includes(seat) && !awaited.includes(seat),
  );
  // In a war the stakes go down first, so the card to be turned waits for them.
  const laid = war ? [] : ready.map(({ seat }) => seat);
  return { room, game, spots: spotsOf(game, game.table, laid), fighting, war };
}

/** Whether the table may say what the cards are worth: not while a scene has yet to tell who won.
 * @param {Picture} picture */
export const isSettled = ({ marked, caption }) => marked !== undefined || caption === undefined;

/** What a name plate says that its player is doing. @param {Picture} picture @param {Player} player */
export function stateOf({ room, game, fighting }, { seat: number, out, left }) {
  const seat = seatOf(room, number);
  if (out && !winnersOf(game).includes(number)) return "out";
  if (left) return "left";
  if (seat?.cards_left) return "cardsLeft";
  if (seat?.covered) return "covered";
  if (seat && !seat.walter && !seat.connected) return "away";
  if (!fighting.includes(number) && !game.result) return "sittingOut";
  if (seat?.auto) return "auto";
  return game.awaited.includes(number) ? "thinking" : "ready";
}
