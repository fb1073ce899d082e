// Questions that the handlers ask of a room on the device.

import { Refused } from "./refusal.js";
import { gameOf } from "./replay.js";

/** @import { Context, Match, Room, Seat } from "./types.js" */

export const FORMAT = 2;

/** It has yet to be given a number. @param {string | null} key @param {string} name @param {string} face @returns {Seat} */
export const newSeat = (key, name, face) => ({
  ...{ seat: 0, key, name, face, person: 0, regular: false, typedName: "" },
  ...{ wins: 0, total: 0, auto: false, covered: false, vacated: false },
});

/** Those who sit here, and those who have gone. @param {Room} room */
export const everyone = ({ seats, gone }) => [...seats, ...gone.map(({ seat }) => seat)];

/** A table with no host goes to the regular who has sat longest, or else to a guest. @param {Room} room */
export function settleHost(room) {
  const [heir] = room.seats
    .filter(({ key }) => key)
    .sort((a, b) => Number(b.regular) - Number(a.regular) || a.person - b.person);
  if (room.host !== null || !heir) return;
  heir.regular = true;
  room.host = heir.seat;
}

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

/** The host owns the table too, but the refusal differs. @param {Room} room @param {Context} context */
export function owner(room, context) {
  if (player(room, context).seat !== room.host) throw new Refused("not_owner");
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
