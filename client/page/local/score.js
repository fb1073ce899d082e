// The score of a room on the device, and the results behind it.

import { cardsHeld } from "../engine/ending.js";
import { WALTER_FACE } from "../protocol/declared.js";
import { gameOf } from "./replay.js";
import { everyone, host, requireNoGame } from "./state.js";

/** @import { Handler, Match, Room } from "./types.js" */

const RESULTS_KEPT = 50;

/** @type {Handler} */
export function resetScore(room, { total }, context) {
  host(room, context);
  requireNoGame(room);
  startedAgain(room);
  if (total) for (const seat of everyone(room)) seat.total = 0;
}

/** @param {Room} room */
export function startedAgain(room) {
  for (const seat of everyone(room)) seat.wins = 0;
  for (const gone of room.gone) gone.wasChampion = false;
  room.played = 0;
  room.champion = null;
  delete room.championLeft;
}

/** @param {Room} room @param {Match} match One that has just ended. @param {number} date */
export function count(room, match, date) {
  const { battles, hands, result } = gameOf(match);
  if (!battles || !result) return;
  const { winners, reason } = result;
  const players = match.players.map((player, at) => {
    const { face = WALTER_FACE, person = 0 } =
      room.seats.find(({ seat }) => seat === player.seat) ?? {};
    const in_person = match.inPerson.includes(player.seat);
    return { ...player, face, cards: cardsHeld(hands[at]), person, in_person };
  });
  const summary = { game: match.number, players, winners, reason, battles, ended_at: date };
  room.counted = [{ match, summary }, ...room.counted].slice(0, RESULTS_KEPT);
  room.played++;

  for (const seat of room.seats)
    if (winners.includes(seat.seat))
      Object.assign(seat, { wins: seat.wins + 1, total: seat.total + 1 });
  const most = Math.max(...room.seats.map(({ wins }) => wins));
  const leaders = room.seats.filter(({ wins }) => wins === most);
  if (leaders.length === 1 && most >= Number(room.settings.first_to ?? Infinity))
    room.champion = leaders[0].seat;
}
