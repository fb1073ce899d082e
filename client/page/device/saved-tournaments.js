// The keys to this device's tournaments, one entry for each.

import { load, store, storedNames } from "./storage.js";

/**
 * @typedef {object} SavedTournament
 * @property {1} format
 * @property {string} code
 * @property {string} [organiserKey] Apart from a player's, so that trying a child's link never costs a teacher the class.
 * @property {string} [playerKey] Kept after a removal too, or a reload would get round it.
 * @property {string} [linkKey] From the last personal link, whose server may not have answered yet.
 * @property {boolean} isListed Whether the first page offers the way back.
 * @property {boolean} [isOver]
 * @property {number} rank Higher is more recent.
 */

const FORMAT = 1;
const PREFIX = "tournament.";
const MOST_LISTED = 2;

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

export const listedTournaments = () =>
  mostRecentFirst()
    .filter(({ isListed }) => isListed)
    .slice(0, MOST_LISTED);

/** @param {string} code @param {Partial<SavedTournament>} changes */
export function saveTournament(code, changes) {
  if (load(PREFIX + code)?.format > FORMAT) return;
  const rank = (mostRecentFirst()[0]?.rank ?? 0) + 1;
  const blank = { format: FORMAT, code, isListed: false };
  store(PREFIX + code, { ...blank, ...savedTournament(code), ...changes, rank });
}

/** @param {string} code */
export const forgetTournament = (code) => store(PREFIX + code, null);
