// Questions that the handlers ask of a room on the device.

import { Refused } from "./refusal.js";
import { gameOf } from "./replay.js";

/** @import { Context, Match, Room, Seat } from "./types.js" */

export const FORMAT = 1;

/** @param {Room} room */
export const runningMatch = ({ match }) => (match && !match.over ? match : null);

/** @param {Match} match @param {Seat} seat */
export const isDealtTo = (match, { seat }) => match.players.some((player) => player.seat === seat);

/** The people who have yet to flip by hand. @param {Room} room @param {Match} match */
export function awaited(room, match) {
  const { fighting } = gameOf(match);
  return room.seats.filter(
    ({ seat, key, auto, covered }) =>
      key && !auto && !covered && fighting.includes(seat) && !match.flipped.includes(seat),
  );
}

/** The sender's seat. @param {Room} room @param {Context} context */
export function player(room, { key }) {
  const seat = room.seats.find((each) => each.key === key);
  if (!seat) throw new Refused("not_in_room");
  return seat;
}

/** The same, if it is the host's. @param {Room} room @param {Context} context */
export function host(room, context) {
  const seat = player(room, context);
  if (seat.seat !== room.host) throw new Refused("not_host");
  return seat;
}

/** @param {Room} room */
export function running(room) {
  const match = runningMatch(room);
  if (!match) throw new Refused("no_game_running");
  return match;
}

/** @param {Room} room */
export function requireNoGame(room) {
  if (runningMatch(room)) throw new Refused("only_between_games");
}
