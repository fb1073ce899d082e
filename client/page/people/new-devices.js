// Which devices the owner has yet to be told of. Her browser remembers those that she knows.

import { signal } from "@preact/signals";

import { load, store } from "../device/storage.js";
import { idsOf } from "../state/key-ids.js";
import { mayPutOut, ownsOnServer } from "./rights.js";

/** @import { Room, Seat } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */

const writes = signal(0);

/** The ids of each person's keys. @param {Room} room @returns {Record<number, string[]>} */
function knownAt({ code, seats }) {
  const saved = load(`devices.${code}`);
  const people = seats.filter(({ keys }) => keys.length > 0);
  /** At her first look every device is an old one, and later a newcomer's first is. @param {Seat} sitter */
  function known({ person, keys }) {
    if (Array.isArray(saved?.[person])) return saved[person];
    return keys.slice(0, saved ? 1 : undefined).map(({ id }) => id);
  }
  return Object.fromEntries(people.map((sitter) => [sitter.person, known(sitter)]));
}

/** Call it with each view. A game with Walter alone is not worth an entry. @param {Visit} visit */
export function notePeople(visit) {
  if (!ownsOnServer(visit)) return;
  const { room } = visit.view;
  const known = knownAt(room);
  if (Object.values(known).flat().length > 1) store(`devices.${room.code}`, known);
}

/** @param {Visit} visit @param {number} seat @param {string} id */
export function noteDevice(visit, seat, id) {
  if (!ownsOnServer(visit)) return;
  const { room } = visit.view;
  const known = knownAt(room);
  for (const sitter of room.seats) if (sitter.seat === seat) known[sitter.person]?.push(id);
  store(`devices.${room.code}`, known);
  writes.value++;
}

/** The first that she should be asked about. @param {Visit} visit */
export function newDevice(visit) {
  void writes.value;
  const { room } = visit.view;
  if (!ownsOnServer(visit) || !room.seats.some(({ keys }) => keys.length > 1)) return undefined;
  const [known, ours] = [knownAt(room), idsOf(visit.keys)];
  return room.seats
    .flatMap((sitter) => sitter.keys.map((key) => ({ sitter, key })))
    .filter(({ sitter, key }) => key.trial || !known[sitter.person].includes(key.id))
    .find(
      ({ sitter, key }) =>
        ours.length > 0 && !ours.includes(key.id) && mayPutOut(visit, sitter, key),
    );
}
