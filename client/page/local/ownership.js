// Whose table it is. Nobody is ever away on the device, so the owner is always the host.

import { owner } from "./state.js";

/** @import { Handler, Match, Room } from "./types.js" */

/** @type {Handler} */
export function erase(room, _request, context) {
  owner(room, context);
  Object.assign(room, { erased: true, seats: [] });
}

/** @param {Room} room @param {number[]} numbers */
export function makeRegulars(room, numbers) {
  for (const seat of room.seats) if (seat.key && numbers.includes(seat.seat)) seat.regular = true;
}

/** Whoever flips in person in a game where the owner does too is a regular.
 * @param {Room} room @param {Match} match @param {number} seat */
export function noteInPerson(room, { inPerson }, seat) {
  if (inPerson.includes(seat)) return;
  inPerson.push(seat);
  if (inPerson.some((each) => each === room.host)) makeRegulars(room, inPerson);
}
