// What this browser knows of a salt before its deal: the one that it sent, and the one that the
// room showed. Both outlast a reload.

import { wallClockMs } from "../device/clock.js";
import { randomToken } from "../device/random.js";
import { loadList, store } from "../device/storage.js";

/**
 * @typedef {object} ShownSalt
 * @property {string} id The room, and the number of the game that it is for.
 * @property {string} commitment
 * @property {string} salt The first that was shown.
 * @property {boolean} wasSwapped Whether the room then showed another, which it never may.
 * @property {number} keepsUntilMs Until then it cannot lapse. 0 if we did not see it given.
 */

export const GAMES_KEPT = 8;
// A salt that is ten minutes old lapses at an empty table. This is safely less.
const KEEPS_MS = 9 * 60 * 1000;

/** @param {string} commitment @returns {string | undefined} */
export const sentSalt = (commitment) => loadList("salts").find(([of]) => of === commitment)?.[1];

/** One salt to a commitment: a repeated request must not offer the server a choice of two.
 * @param {string} commitment */
export function saltFor(commitment) {
  const salt = sentSalt(commitment) ?? randomToken();
  forgetSalt(commitment);
  store("salts", [[commitment, salt], ...loadList("salts")].slice(0, GAMES_KEPT));
  return salt;
}

/** @param {string} commitment */
export function forgetSalt(commitment) {
  const others = loadList("salts").filter(([of]) => of !== commitment);
  store("salts", others);
}

/** @param {string} code */
export function forgetShownSalts(code) {
  store(
    "shown-salts",
    loadList("shown-salts").filter(({ id }) => !id.startsWith(`${code}/`)),
  );
}

/** @param {string} id @returns {ShownSalt | undefined} */
export const shownSalt = (id) => loadList("shown-salts").find((shown) => shown.id === id);

/** @param {string} id @param {import("../protocol/types.js").Room} room
 * @param {boolean} isUnbroken Whether we have been connected since the view before. */
export function noteShownSalt(id, { commitment, next_salt: salt }, isUnbroken) {
  const first = shownSalt(id);
  if (salt === (first?.salt ?? null)) return;
  const nowMs = wallClockMs();
  const others = loadList("shown-salts").filter((shown) => shown.id !== id);
  const mayHaveLapsed = first && nowMs > first.keepsUntilMs && (salt === null || !isUnbroken);
  if (first && !mayHaveLapsed)
    others.unshift({ ...first, wasSwapped: first.wasSwapped || salt !== null });
  else if (salt !== null) {
    const keepsUntilMs = isUnbroken ? nowMs + KEEPS_MS : 0;
    others.unshift({ id, commitment, salt, wasSwapped: false, keepsUntilMs });
  }
  store("shown-salts", others.slice(0, GAMES_KEPT));
}
