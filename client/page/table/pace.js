// How fast a scene goes. A game that plays itself must keep up with the server; one that waits for
// a tap has all the time that it needs.

import { SPEEDS } from "../rules/choices.js";

/** @import { Room } from "../protocol/types.js" */

// A scene at the server's pace ends a little early, so that the cards are gone before the next.
export const SHARE_OF_PACE = 0.85;
const SLOWEST_TEMPO = 1.6;
const NO_PAUSE_PACE_MS = 400;

/** Zoom is for a game that plays itself: nobody can play by hand at that speed.
 * @param {Room} room @param {boolean} playsItself @param {number} naturalMs The scene's length at a person's pace. */
export function paceOf({ settings }, playsItself, naturalMs) {
  const paceMs =
    !playsItself && settings.pace_ms === SPEEDS.zoom ? SPEEDS.steady : Number(settings.pace_ms);
  return {
    tempo: playsItself
      ? Math.min(1, (SHARE_OF_PACE * paceMs) / naturalMs)
      : Math.min(SLOWEST_TEMPO, Math.max(1, paceMs / SPEEDS.steady)),
    isSpeedWar: paceMs <= NO_PAUSE_PACE_MS,
  };
}
