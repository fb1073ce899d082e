// The last game that this device saw, at each table where its cards were left.

import { load, store } from "../device/storage.js";

/** @import { Visit } from "../state/visit.js" */

/** @type {WeakMap<Visit, number | undefined>} */
const onArrival = new WeakMap();

/** As it was when this visit began, so that news stays up while it is read. @param {Visit} visit */
export function lastSeen(visit) {
  if (!onArrival.has(visit)) onArrival.set(visit, load("cards-left")?.[visit.view.room.code]);
  return onArrival.get(visit);
}

/** @param {Visit} visit @param {number | undefined} game Undefined once the cards are taken back. */
export function noteSeen(visit, game) {
  store("cards-left", { ...load("cards-left"), [visit.view.room.code]: game });
}

/** What was played before the cards were left is no news. @param {Visit} visit */
export function noteLeaving(visit) {
  onArrival.set(visit, visit.view.game?.number ?? 0);
}
