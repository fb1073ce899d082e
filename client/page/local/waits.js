// What a room on the device is waiting for, and what happens if nobody does anything.

import { countdownMs, dealNext } from "./party.js";
import { reveal } from "./playing.js";
import { awaited, running, runningMatch } from "./state.js";

/** @import { Context, Room, Wait, Wire } from "./types.js" */

/** All seats that are slow here are waited for together, so there is one wait at most.
 * @param {Room} room @returns {Wait[]} */
export function waitsOf(room) {
  const ms = countdownMs(room);
  if (ms !== null) return [{ kind: "countdown", ms }];
  const match = runningMatch(room);
  if (!match) return [];
  const { pace_ms, cover_after_s } = room.settings;
  const slow = awaited(room, match);
  if (!slow.length) return [{ kind: "pace", ms: Number(pace_ms) }];
  const keptWaiting = room.seats.some((seat) => seat.key && !seat.covered && !slow.includes(seat));
  if (!cover_after_s || !keptWaiting) return [];
  return [{ kind: "patience", ms: Number(cover_after_s) * 1000 }];
}

/** @param {Room} room @param {Wait} wait @param {Context} context @returns {Wire[] | void} */
export function endWait(room, { kind }, context) {
  if (kind === "countdown") return dealNext(room, context);
  if (kind === "pace") return reveal(room, running(room), context);
  for (const seat of awaited(room, running(room))) seat.covered = true;
}
