// How many of a game's questions were answered right at the first try. It never leaves the device.

import { load, store } from "../device/storage.js";

/** @import { Room } from "../protocol/types.js" */
/** @typedef {{room: string, game: number, tournament?: string, right: number, asked: number}} Tally */

// As many as the longest tournament has rounds.
const GAMES_KEPT = 50;

/** @returns {Tally[]} */
function loadTallies() {
  const tallies = load("practice");
  return Array.isArray(tallies) ? tallies.filter(Boolean) : [];
}

/** @param {Room} room @param {number} game @param {boolean} isRight */
export function countAnswer({ code, tournament }, game, isRight) {
  const { right, asked } = sumOf({ room: code, game });
  const others = loadTallies().filter((tally) => tally.room !== code || tally.game !== game);
  const counts = { right: right + Number(isRight), asked: asked + 1 };
  const tally = { room: code, game, tournament: tournament?.code, ...counts };
  store("practice", [tally, ...others].slice(0, GAMES_KEPT));
}

/** Of one game, or of a whole tournament. @param {{room: string, game: number} | {tournament: string}} wanted */
export function sumOf(wanted) {
  const sum = { right: 0, asked: 0 };
  for (const tally of loadTallies()) {
    if (!Object.entries(wanted).every(([name, value]) => Reflect.get(tally, name) === value))
      continue;
    sum.right += tally.right;
    sum.asked += tally.asked;
  }
  return sum;
}
