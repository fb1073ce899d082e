// What this device remembers between visits, besides its seats.

import { words } from "../words.js";
import { load, store } from "./storage.js";

/** @import { Values } from "../net/protocol.js" */

export const FELTS = /** @type {const} */ (["green", "blue", "red", "purple", "night"]);

const MAX_NAME_CODE_POINTS = 24;
const REFUSED_IN_NAMES = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;

/** As much of the text as the server takes for a name. @param {string} text */
export const tidyName = (text) =>
  [...text.replace(REFUSED_IN_NAMES, "").trim()].slice(0, MAX_NAME_CODE_POINTS).join("").trim();

/** @param {string[]} [taken] */
export function friendlyName(taken = []) {
  const free = words.friendlyNames.filter((name) => !taken.includes(name));
  return free[Math.floor(Math.random() * free.length)];
}

export const preferences = {
  name: friendlyName(),
  felt: /** @type {string} */ (FELTS[0]),
  sound: true,
  /** @type {Values} The house rules for rooms made here. */
  rules: {},
  /** @type {Values} And their settings. */
  settings: {},
};

for (const [name, value] of Object.entries(load("preferences") ?? {})) {
  if (value !== null && typeof value === typeof Reflect.get(preferences, name)) {
    Reflect.set(preferences, name, value);
  }
}
preferences.name = tidyName(preferences.name) || friendlyName();

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  store("preferences", Object.assign(preferences, changes));
}
