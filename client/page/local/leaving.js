// Leaving a room on the device, or being removed. The room remembers enough to take either back.

import { WALTER_FACE } from "../protocol/declared.js";
import { numbered, WALTER } from "./naming.js";
import { cutShort } from "./playing.js";
import { Refused } from "./refusal.js";
import { everyone, host, isDealtTo, newSeat, player, runningMatch, settleHost } from "./state.js";

/** @import { Context, Gone, Handler, Room, Seat } from "./types.js" */

const GONE_KEPT = 16;

/** @type {Handler} */
export function leave(room, _request, context) {
  const seat = player(room, context);
  remember(room, seat, context, { hasLeft: true, wasHost: seat.seat === room.host });
  return vacate(room, seat, context);
}

/** @type {Handler} */
export function remove(room, request, context) {
  const remover = host(room, context);
  const seat = room.seats.find((each) => each.seat === request.seat);
  if (!seat || seat === remover) throw new Refused("seat_not_removable");
  if (!seat.vacated) remember(room, seat, context, { hasLeft: false, wasHost: false });
  return vacate(room, seat, context);
}

/** The running game's number, if that seat has cards in it. @param {Room} room @param {Seat} seat */
function gameWith(room, seat) {
  const match = runningMatch(room);
  return match && isDealtTo(match, seat) ? match.number : null;
}

/** A Walter who never won is not missed.
 * @param {Room} room @param {Seat} seat @param {Context} context @param {Pick<Gone, "hasLeft" | "wasHost">} how */
function remember(room, seat, { date }, how) {
  if (!seat.key && !seat.total) return;
  if (room.gone.length === GONE_KEPT) {
    // Passers-by make way first, so that they push out nobody's score.
    const [least] = [...room.gone].sort(
      ({ seat: a }, { seat: b }) => Number(a.regular) - Number(b.regular) || a.total - b.total,
    );
    room.gone = room.gone.filter((each) => each !== least);
  }
  const atRest = { ...seat, auto: false, covered: false };
  const regulars = everyone(room).flatMap(({ regular, person }) => (regular ? [person] : []));
  const had = { game: gameWith(room, seat), wasChampion: room.champion === seat.seat, regulars };
  room.gone.push({ id: ++room.lastId, seat: atRest, at: date, ...had, ...how });
}

/** Walter plays out the cards of a seat that is left during a game. @param {Room} room @param {Seat} seat @param {Context} context */
function vacate(room, seat, context) {
  const match = runningMatch(room);
  if (match && gameWith(room, seat)) {
    if (seat.key) {
      match.leavers.push(seat.seat);
      Object.assign(seat, newSeat(null, numbered(room, seat, WALTER), WALTER_FACE), {
        seat: seat.seat,
      });
    }
    seat.vacated = true;
  } else room.seats = room.seats.filter((each) => each !== seat);
  if (room.champion === seat.seat) Object.assign(room, { champion: null, championLeft: true });
  if (room.host === seat.seat) room.host = null;
  settleHost(room);
  if (room.host !== null) return [];
  room.settings.locked = false;
  return match ? cutShort(room, context) : [];
}
