// Over HTTP/1.1 a browser has six connections to a host, for all of its tabs together. If waiting
// polls took them all, no flip could leave. So the tabs share a few places, through storage.

import { wallClockMs } from "../device/clock.js";
import { load, store } from "../device/storage.js";

/** When each holder's place lapses, by `wallClockMs()`, in case its tab dies. */
const PLACES = "held-polls";
// Two tabs may take the last place at once, and that still leaves a connection.
const MOST_PLACES = 4;
const MOST_IF_HIDDEN = 2;
const LEASE_MS = 45_000;
// Longer than the server holds a poll.
const RENEW_WITHIN_MS = 25_000;

export const newHolder = () => Math.random().toString(36).slice(2);

/** @param {string} holder @returns {Record<string, number>} */
function placesOfOthers(holder) {
  const places = { ...load(PLACES) };
  for (const [other, lapsesAt] of Object.entries(places)) {
    const leftMs = lapsesAt - wallClockMs();
    if (other === holder || !(leftMs > 0 && leftMs <= LEASE_MS)) delete places[other];
  }
  return places;
}

function sharesOneConnection() {
  const [page] = /** @type {PerformanceResourceTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return /^h[23]/.test(page?.nextHopProtocol ?? "");
}

/** Whether this holder's next poll may wait at the server. It takes or keeps a place if it can.
 * @param {string} holder */
export function mayHold(holder) {
  if (sharesOneConnection()) return true;
  const others = placesOfOthers(holder);
  if (Object.keys(others).length >= (document.hidden ? MOST_IF_HIDDEN : MOST_PLACES)) {
    giveUpPlace(holder);
    return false;
  }
  if (!(load(PLACES)?.[holder] > wallClockMs() + RENEW_WITHIN_MS))
    store(PLACES, { ...others, [holder]: wallClockMs() + LEASE_MS });
  return true;
}

/** @param {string} holder */
export function giveUpPlace(holder) {
  if (!load(PLACES)?.[holder]) return;
  const others = placesOfOthers(holder);
  store(PLACES, Object.keys(others).length ? others : null);
}
