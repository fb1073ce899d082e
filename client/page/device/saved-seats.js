// The keys to this device's seats. Every later release must go on reading format 1:
// tests/browser/fixtures/storage-format-1.json holds a sample.

import { load, store, storedNames } from "./storage.js";

/** @import { Room } from "../protocol/types.js" */

/**
 * @typedef {object} SavedRoom
 * @property {1} format
 * @property {string} code
 * @property {string[]} keys One for each seat played on this device.
 * @property {string[]} names Everyone at the table, to know the game by.
 * @property {Room["phase"]} phase
 * @property {number} rank Higher is more recent. A count, because clocks can be wrong.
 */

const FORMAT = 1;
// An entry for each room, so that tabs in different rooms never overwrite each other.
const PREFIX = "room.";
const FINISHED_LISTED = 2;

/** @param {string} code @returns {SavedRoom | null} */
function savedRoom(code) {
  const saved = load(PREFIX + code);
  const readable = saved?.format === FORMAT && [saved.keys, saved.names].every(Array.isArray);
  return readable ? saved : null;
}

/** Most recent first. */
function savedRooms() {
  return storedNames()
    .filter((name) => name.startsWith(PREFIX))
    .flatMap((name) => savedRoom(name.slice(PREFIX.length)) ?? [])
    .sort((a, b) => b.rank - a.rank);
}

/** @param {string} code @param {Partial<SavedRoom>} changes */
function save(code, changes) {
  if (load(PREFIX + code)?.format > FORMAT) return;
  const rank = (savedRooms()[0]?.rank ?? 0) + 1;
  const blank = { format: FORMAT, code, keys: [], names: [], phase: "lobby" };
  const saved = { ...blank, ...savedRoom(code), ...changes, rank };
  store(PREFIX + code, saved.keys.length ? saved : null);
}

export const unfinishedRooms = () => savedRooms().filter(({ phase }) => phase !== "over");

/** The others may have begun a rematch in one of these since we last looked. */
export const latelyFinishedRooms = () =>
  savedRooms()
    .filter(({ phase }) => phase === "over")
    .slice(0, FINISHED_LISTED);

/** @param {string} code */
export const savedKeys = (code) => savedRoom(code)?.keys ?? [];

/** @param {string} code @param {string} key */
export const saveKey = (code, key) => save(code, { keys: [...new Set([...savedKeys(code), key])] });

/** @param {string} code @param {string} key */
export const forgetKey = (code, key) =>
  save(code, { keys: savedKeys(code).filter((saved) => saved !== key) });

/** Keeps the home page's line about this room true. @param {Room} room */
export function describeRoom({ code, phase, seats }) {
  const saved = savedRoom(code);
  const names = seats.map(({ name }) => name);
  if (saved && (saved.phase !== phase || String(saved.names) !== String(names))) {
    save(code, { names, phase });
  }
}
