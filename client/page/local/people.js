// Who is who in a room on the device: the name and face of each seat.

import { capitalised } from "../protocol/people.js";
import { freeFace, GIVEN_NAME, givenName, nameFor, numbered } from "./naming.js";
import { Refused } from "./refusal.js";
import { host, player } from "./state.js";

/** @import { Handler, Room } from "./types.js" */

/** @type {Handler} */
export function profile(room, { name, face, seat: number }, context) {
  const own = player(room, context);
  const seat = room.seats.find((each) => each.seat === (number ?? own.seat));
  if (seat !== own) host(room, context);
  if (!seat) throw new Refused("no_such_seat");
  if (seat.key && face && freeFace(room, seat, face) === face) {
    seat.face = face;
    seat.name = numbered(room, seat, seat.name.replace(GIVEN_NAME, `$1 ${capitalised(face)}`));
  }
  if (typeof name === "string" && !room.settings.given_names) seat.name = nameFor(room, seat, name);
}

/** Under `given_names`, nobody has a typed name. Without, those who had one get it back.
 * @param {Room} room */
export function rename(room) {
  const { given_names } = room.settings;
  for (const seat of room.seats.filter(({ key }) => key)) {
    if (given_names && !GIVEN_NAME.test(seat.name))
      Object.assign(seat, { name: givenName(room, seat), typedName: seat.name });
    else if (!given_names && seat.typedName)
      Object.assign(seat, { name: numbered(room, seat, seat.typedName), typedName: "" });
  }
}
