// The keys to this device's tournaments, one entry for each.

import { signal } from "@preact/signals";

import { load, store, storedNames } from "./storage.js";

/**
 * @typedef {object} SavedTournament
 * @property {1} format
 * @property {string} code
 * @property {string} [organiserKey] Apart from a player's, so that trying a child's link never costs a teacher the class.
 * @property {string} [playerKey] Kept after a removal too, or a reload would get round it.
 * @property {string} [linkKey] From the last personal link, whose server may not have answered yet.
 * @property {{id: number, key: string}[]} [places] Of everyone who has played on this device.
 * @property {boolean} isListed Whether the first page offers the way back.
 * @property {boolean} [isOver]
 * @property {boolean} [isClass] One that this device teaches.
 * @property {string[]} [names] The first few children of such a class, to know it by.
 * @property {number} rank Higher is more recent.
 */

const FORMAT = 1;
const PREFIX = "tournament.";
const MOST_LISTED = 2;

/** Counts this tab's writes, so that whatever read the list reads it again. */
const writes = signal(0);

/** @param {string} code @returns {SavedTournament | null} */
export function savedTournament(code) {
  const saved = load(PREFIX + code);
  return saved?.format === FORMAT ? saved : null;
}

const mostRecentFirst = () =>
  storedNames()
    .filter((name) => name.startsWith(PREFIX))
    .flatMap((name) => savedTournament(name.slice(PREFIX.length)) ?? [])
    .sort((a, b) => b.rank - a.rank);

/** Every class, and then the latest tournaments. */
export function listedTournaments(most = MOST_LISTED) {
  void writes.value;
  const listed = mostRecentFirst().filter(({ isListed }) => isListed);
  const tournaments = listed.filter(({ isClass }) => !isClass).slice(0, most);
  return [...listed.filter(({ isClass }) => isClass), ...tournaments];
}

/** @param {string} code @param {Partial<SavedTournament>} changes */
export function saveTournament(code, changes) {
  if (load(PREFIX + code)?.format > FORMAT) return;
  const rank = (mostRecentFirst()[0]?.rank ?? 0) + 1;
  const blank = { format: FORMAT, code, isListed: false };
  store(PREFIX + code, { ...blank, ...savedTournament(code), ...changes, rank });
  writes.value = writes.peek() + 1;
}

/** @param {string} code */
export function forgetTournament(code) {
  store(PREFIX + code, null);
  writes.value = writes.peek() + 1;
}
