// Keeps the screen on, where the browser allows it.

import { useLayoutEffect } from "preact/hooks";

/** @param {boolean} isWanted */
export function useAwake(isWanted) {
  useLayoutEffect(() => {
    if (!isWanted) return;
    /** @type {Promise<WakeLockSentinel | null> | undefined} */
    let lock;
    function request() {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
    }
    request();
    // The browser lets go of the lock whenever the tab is hidden.
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}
