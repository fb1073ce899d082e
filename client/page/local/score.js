// The score of a room on the device, and the results behind it.

import { cardsHeld } from "../engine/ending.js";
import { WALTER_FACE } from "../protocol/declared.js";
import { gameOf } from "./replay.js";
import { host, requireNoGame } from "./state.js";

/** @import { Handler, Match, Room } from "./types.js" */

const RESULTS_KEPT = 50;

/** @type {Handler} */
export function resetScore(room, _request, context) {
  host(room, context);
  requireNoGame(room);
  startedAgain(room);
}

/** @param {Room} room */
export function startedAgain(room) {
  for (const seat of room.seats) seat.wins = 0;
  room.played = 0;
  room.champion = null;
  delete room.championLeft;
}

/** @param {Room} room @param {Match} match One that has just ended. */
export function count(room, match) {
  const { battles, hands, result } = gameOf(match);
  if (!battles || !result) return;
  const { winners, reason } = result;
  const players = match.players.map((player, at) => ({
    ...player,
    face: room.seats.find(({ seat }) => seat === player.seat)?.face ?? WALTER_FACE,
    cards: cardsHeld(hands[at]),
  }));
  const summary = { game: match.number, players, winners, reason, battles };
  room.counted = [{ match, summary }, ...room.counted].slice(0, RESULTS_KEPT);
  room.played++;

  for (const seat of room.seats) if (winners.includes(seat.seat)) seat.wins++;
  const most = Math.max(...room.seats.map(({ wins }) => wins));
  const leaders = room.seats.filter(({ wins }) => wins === most);
  if (leaders.length === 1 && most >= Number(room.settings.first_to ?? Infinity))
    room.champion = leaders[0].seat;
}
