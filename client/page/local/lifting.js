// Bringing a room that an earlier release stored on the device up to today's format.

/** @import { Room } from "./types.js" */

/** @param {any} match */
const liftedMatch = (match) => match && { ...match, inPerson: [] };

/** Its games do not say who played, beyond a seat and a name. @param {any} room @param {any} seat */
const winsOnRecord = ({ counted }, { seat, name }) =>
  counted.filter(
    (/** @type {any} */ { match, summary }) =>
      summary.winners.includes(seat) &&
      !match.leavers.includes(seat) &&
      match.players.some((/** @type {any} */ each) => each.seat === seat && each.name === name),
  ).length;

/** Everyone seated is a regular, and lower seats have sat longer. @param {any} room @returns {Room} */
export function lifted(room) {
  if (room.format !== 1) return room;
  return {
    ...room,
    format: 2,
    lastId: room.seats.length,
    gone: [],
    seats: room.seats.map((/** @type {any} */ seat, /** @type {number} */ at) => ({
      ...seat,
      person: at + 1,
      regular: Boolean(seat.key),
      typedName: "",
      total: Math.max(seat.wins, winsOnRecord(room, seat)),
    })),
    match: liftedMatch(room.match),
    previous: liftedMatch(room.previous),
    counted: room.counted.map((/** @type {any} */ { match, summary }) => ({
      match: liftedMatch(match),
      summary: {
        ...summary,
        players: summary.players.map((/** @type {object} */ player) => ({
          ...player,
          person: null,
          in_person: null,
        })),
        ended_at: null,
      },
    })),
  };
}
