// Old tables with Walter that a later one has replaced. They share one entry, which holds just
// enough to open each again, and are in no cookie.

import { isCode } from "../protocol/links.js";
import { wallClockMs } from "./clock.js";
import { FOLDED, forgetRoom, isSpent, loneName, savedRooms } from "./saved-seats.js";
import { load, store } from "./storage.js";

/** @import { SavedPerson } from "./saved-seats.js" */
/** @typedef {{key: string, people?: SavedPerson[], unknownSinceMs?: number}} FoldedTable */

// Until then, the server may only have the wrong store.
const UNKNOWN_IS_KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** By code, the oldest first. @returns {Record<string, FoldedTable>} */
export const foldedTables = () => ({ ...load(FOLDED) });

/** @param {Record<string, FoldedTable>} tables @returns {boolean} Whether they are saved. */
const save = (tables) => store(FOLDED, Object.keys(tables).length ? tables : null);

/** @param {string} code */
export function forgetFolded(code) {
  const tables = foldedTables();
  if (!(code in tables)) return;
  delete tables[code];
  save(tables);
}

/** @param {{unknownSinceMs?: number}} table */
const isLongGone = ({ unknownSinceMs }) =>
  unknownSinceMs !== undefined && wallClockMs() - unknownSinceMs > UNKNOWN_IS_KEPT_MS;

export function foldSpentTables() {
  const rooms = savedRooms();
  const spent = rooms
    .filter(({ code, keys, former }) => isCode(code) && keys.length === 1 && !former?.length)
    .filter((room) => isSpent(room, rooms) || (loneName(room) && isLongGone(room)))
    .reverse();
  if (!spent.length) return;
  const tables = foldedTables();
  for (const { code, keys, people, unknownSinceMs } of spent)
    tables[code] = { key: keys[0], people, unknownSinceMs };
  if (save(tables)) for (const { code } of spent) forgetRoom(code);
}

/** @param {string} code @param {boolean} isKnown Whether the server knows its key. */
export function noteFoldedKnown(code, isKnown) {
  const tables = foldedTables();
  const table = tables[code];
  if (!table) return;
  if (!isKnown && isLongGone(table)) return forgetFolded(code);
  if (isKnown === (table.unknownSinceMs === undefined)) return;
  table.unknownSinceMs = isKnown ? undefined : wallClockMs();
  save(tables);
}
