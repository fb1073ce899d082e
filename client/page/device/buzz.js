// A phone buzzes where it can, unless it has been told to keep quiet.

import { preferences } from "./preferences.js";

/** @param {number[]} patternMs On, off, on and so on. */
export function buzz(patternMs) {
  // Before the first tap a browser refuses, and complains.
  if (preferences.value.sound && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(patternMs);
}
