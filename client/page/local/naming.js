// Names and faces that tell the people at a table apart, as docs/protocol.md gives them.

import { sha256Bytes } from "../engine/hash.js";
import { ADJECTIVES, FACES } from "../protocol/declared.js";
import { capitalised } from "../protocol/people.js";
import { graphemes, MAX_NAME_CODE_POINTS } from "../words/names.js";

/** @import { Room, Seat } from "./types.js" */

export const WALTER = "Walter";

const LIKE_WALTER = /^WALTER ?[0-9]*$/;
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;
const INVISIBLE = /^[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}\s\u2800]*$/u;

const [FIRST_WORDS, SECOND_WORDS] = [ADJECTIVES, FACES].map((words) => words.map(capitalised));
export const GIVEN_NAME = RegExp(
  `^(${FIRST_WORDS.join("|")}) (${SECOND_WORDS.join("|")})( [0-9]+)?$`,
);

/** Going through capitals makes "ß" and "ss" alike. @param {string} name */
const folded = (name) =>
  name.replace(IGNORABLE, "").normalize("NFKD").toUpperCase().trim().replace(/\s+/g, " ");

/** @param {Room} room @param {Seat} seat @param {string} wanted */
const isTaken = (room, seat, wanted) =>
  room.seats.some((other) => other !== seat && folded(other.name) === folded(wanted));

/** The name itself if no other seat has it, or else "Mia 2". @param {Room} room @param {Seat} seat @param {string} wanted */
export function numbered(room, seat, wanted) {
  let name = wanted;
  for (let number = 2; isTaken(room, seat, name); number++) name = withSuffix(wanted, ` ${number}`);
  return name;
}

/** @param {string} name @param {string} suffix */
function withSuffix(name, suffix) {
  const letters = graphemes(name);
  while ([...(letters.join("") + suffix)].length > MAX_NAME_CODE_POINTS) letters.pop();
  return letters.join("").trimEnd() + suffix;
}

/** @param {Room} room @param {Seat} seat @param {string} [wish] */
export const freeFace = (room, seat, wish) =>
  [...FACES.filter((face) => face === wish), FACES[seat.seat], ...FACES].find(
    (face) => !room.seats.some((other) => other.face === face),
  ) ?? FACES[0];

/** @param {Room} room @param {Seat} seat */
export function givenName(room, seat) {
  const first = sha256Bytes(seat.key ?? "")[3] % FIRST_WORDS.length;
  const face = capitalised(seat.key ? seat.face : freeFace(room, seat));
  const adjectives = [...FIRST_WORDS.slice(first), ...FIRST_WORDS.slice(0, first)];
  const names = adjectives.map((adjective) => `${adjective} ${face}`);
  return names.find((name) => !isTaken(room, seat, name)) ?? numbered(room, seat, names[0]);
}

/** @param {Room} room @param {Seat} seat @param {string} typed */
export function nameFor(room, seat, typed) {
  if (INVISIBLE.test(typed)) return seat.key ? givenName(room, seat) : seat.name;
  const isNamesake = seat.key && LIKE_WALTER.test(folded(typed));
  return numbered(room, seat, isNamesake ? withSuffix(typed.trim(), " 🙂") : typed.trim());
}
