// Keeps the screen on while the game plays by itself, where the browser allows it.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

function apply() {
  lock?.then((held) => held?.release());
  lock =
    wanted && !document.hidden
      ? navigator.wakeLock?.request("screen").catch(() => null)
      : undefined;
}

// The browser lets go of the lock whenever the tab is hidden.
document.addEventListener("visibilitychange", apply);

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  apply();
}
