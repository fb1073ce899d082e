// Rooms on the device, in the browser's storage. Each is one entry, always written whole, and no
// card is in it. So two tabs that write at once can lose a flip, but cannot spoil a game.

import { LOCAL_ROOM_PREFIX as PREFIX } from "../protocol/links.js";
import { lifted } from "./lifting.js";
import { Refused } from "./refusal.js";
import { FORMAT } from "./state.js";
import { viewOf } from "./view.js";

/** @import { Room, Storage } from "./types.js" */

const UNPLAYED_KEPT = 30;

/** A copy, which the caller may change. @param {Storage} storage @param {string} code @returns {Room} */
export function loadRoom(storage, code) {
  const saved = storage.load(PREFIX + code);
  if (saved === null) throw new Refused("no_such_room");
  if (saved.format > FORMAT) throw new Refused("room_too_new");
  if (!isReadable(saved)) throw new Refused("room_unreadable");
  return lifted(JSON.parse(JSON.stringify(saved)));
}

/** A room that everyone has left is kept, so that leaving can be taken back.
 * @param {Storage} storage @param {Room} room */
export function saveRoom(storage, room) {
  storage.store(PREFIX + room.code, room.erased ? null : room);
}

/** Forgets the oldest rooms where nothing was ever dealt, empty ones first.
 * @param {Storage} storage @param {Room} room */
export function saveNewRoom(storage, room) {
  /** @type {Room[]} */
  const others = storage
    .storedNames()
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => storage.load(name))
    .filter((saved) => saved?.format <= FORMAT);
  const isHeld = (/** @type {Room} */ { host }) => Number(host !== null);
  const unplayed = others.filter(({ match }) => !match);
  unplayed.sort((a, b) => isHeld(b) - isHeld(a) || b.rank - a.rank);
  for (const { code } of unplayed.slice(UNPLAYED_KEPT - 1)) storage.store(PREFIX + code, null);
  room.rank = Math.max(0, ...others.map(({ rank }) => rank)) + 1;
  saveRoom(storage, room);
}

/** @param {Room} saved */
function isReadable(saved) {
  try {
    const room = lifted(saved);
    const { rules, settings } = viewOf(room).room;
    return Boolean(room.format === FORMAT && rules && settings && Array.isArray(saved.counted));
  } catch {
    return false;
  }
}
