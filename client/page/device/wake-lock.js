// Keeps the screen on, for as long as any part of the page has a reason to.

import { useLayoutEffect } from "preact/hooks";

/** @typedef {{released: boolean, release(): unknown}} Lock */

// Nobody taps a TV, and a refusal may pass, as when a battery is charged.
const RETRY_MS = 20_000;
// Safari refuses unless there was just a tap, and every browser lets go when the tab is hidden.
const CHANCES = ["click", "touchend", "keydown", "visibilitychange"];

/** @type {{request(type: "screen"): Promise<Lock | null>} | undefined} */
let source = navigator.wakeLock;
/** @type {Lock | null} */
let lock = null;
let reasons = 0;
let isAsking = false;

const isNeeded = () => reasons > 0 && !document.hidden;

async function settle() {
  if (isAsking || !source) return;
  if (isNeeded() && (!lock || lock.released)) {
    isAsking = true;
    lock = await source.request("screen").catch(() => null);
    isAsking = false;
  }
  if (isNeeded()) return;
  lock?.release();
  lock = null;
}

/** For plain http and old browsers. It has to be here by the tap that needs it. */
const fetchVideo = () =>
  import("./wake-video.js").then(
    ({ wakeVideo }) => ((source = wakeVideo), settle()),
    () => {}, // The game goes on without it.
  );

/** @param {boolean} isWanted */
export function useAwake(isWanted) {
  useLayoutEffect(() => {
    if (!source) fetchVideo();
    if (!isWanted) return;
    reasons++;
    for (const type of CHANCES) document.addEventListener(type, settle, true);
    const timer = setInterval(settle, RETRY_MS);
    settle();
    return () => {
      reasons--;
      clearInterval(timer);
      // The next screen may have a reason too, and Safari might not grant the lock again.
      setTimeout(settle);
    };
  }, [isWanted]);
}
