// The page's part in a party. The server counts down and deals, once a player has given it a salt.

import { computed, effect, signal } from "@preact/signals";

import { wallClockMs } from "../device/clock.js";
import { load, storeInTab } from "../device/storage.js";
import { saltFor } from "../fairness/salts.js";
import { report } from "./notices.js";

/** @import { View } from "../protocol/types.js" */
/** @import { Visit } from "./visit.js" */

// Whoever opens the table later than this has not come to be dealt in at once.
const MOMENTS_MS = 60_000;
// Safari limits how often a tab may store something.
const NOTE_EVERY_MS = 10_000;
// The host goes first, and the others one by one, so that an offer seldom loses a race.
const GUEST_WAITS_MS = 1000;
const EACH_SEAT_WAITS_MS = 150;

/** @param {View} view */
const wantsSalt = ({ room, game }) =>
  room.phase === "over" &&
  room.settings.next_game_s !== null &&
  room.next_salt === null &&
  room.champion === null &&
  game?.result?.reason !== "stopped";

/** @param {View} view */
const idOf = ({ room, game }) => `${room.code} ${game?.number}`;

/** How long ago this tab saw the game being played, even if that was before a reload.
 * @param {View} view */
function msSincePlaying(view) {
  const seen = load("saw-playing");
  return seen?.id === idOf(view) ? Math.abs(wallClockMs() - seen.atMs) : Infinity;
}

/** Gives a salt for the next deal whenever a party's game has just ended. @param {Visit} visit */
export function keepPartyGoing(visit) {
  const hasJustEnded = signal(false);

  /** @param {View} view @param {boolean} [isEnding] */
  function follow(view, isEnding = false) {
    const { phase, settings } = view.room;
    const isPartyOn = phase === "playing" && settings.next_game_s !== null;
    if (isEnding || (isPartyOn && msSincePlaying(view) > NOTE_EVERY_MS))
      storeInTab("saw-playing", { id: idOf(view), atMs: wallClockMs() });
    hasJustEnded.value = msSincePlaying(view) < MOMENTS_MS;
  }
  follow(visit.view);

  // The last cards and the winner take as long to show as the countdown lasts, so they come first.
  const waitMs = computed(() => {
    const { seats, view } = visit;
    if (!seats.length || !hasJustEnded.value || visit.isAtTable || !wantsSalt(view)) return null;
    const isFirst = seats.some((seat) => seat === view.room.host);
    return isFirst ? 0 : GUEST_WAITS_MS + EACH_SEAT_WAITS_MS * seats[0];
  });

  function giveSalt() {
    const { commitment } = visit.view.room;
    visit.ask({ type: "next_salt", salt: saltFor(commitment), commitment }).catch(report);
  }

  const stop = effect(() => {
    if (waitMs.value === null) return;
    const timer = setTimeout(giveSalt, waitMs.value);
    return () => clearTimeout(timer);
  });
  visit.listen({
    onView: (view, events) =>
      follow(
        view,
        events?.some(({ type }) => type === "ended"),
      ),
    onClose: stop,
  });
}
