// What this device remembers between visits, besides its seats. Every tab shares it.

import { signal } from "@preact/signals";

import { FACES } from "../protocol/declared.js";
import { neededBy } from "../protocol/games.js";
import { randomPerson, withFace } from "../protocol/people.js";
import { tidyName } from "../words/names.js";
import { load, store, watchStored } from "./storage.js";

/** @import { Choices, Values } from "../protocol/types.js" */

export const FELTS = ["green", "blue", "red", "purple", "night"];

/** A stored value of another type than its default is passed over. */
const DEFAULTS = {
  name: "",
  face: "",
  felt: FELTS[0],
  /** Empty for the browser's. */
  language: "",
  sound: true,
  readAloud: false,
  /** Practice at every table, whatever its room says. */
  practice: false,
  /** The house rules for rooms made here. */
  rules: /** @type {Values} */ ({}),
  /** And their settings. */
  settings: /** @type {Values} */ ({}),
};

/** @returns {typeof DEFAULTS} */
function read() {
  const usable = Object.entries(load("preferences") ?? {}).filter(
    ([name, value]) => value !== null && typeof value === typeof Reflect.get(DEFAULTS, name),
  );
  return { ...DEFAULTS, ...Object.fromEntries(usable) };
}

export const preferences = signal(read());
watchStored("preferences", () => (preferences.value = read()));

/** Writes only what is named, over what is stored now, so that no tab undoes another's choice.
 * @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  const stored = load("preferences");
  store("preferences", { ...(typeof stored === "object" ? stored : {}), ...changes });
  preferences.value = read();
}

/** @param {Choices} changes */
export function preferGame(changes) {
  const { rules, settings } = read();
  const chosen = { ...settings, ...changes.settings };
  // A new room that began locked could never be joined.
  delete chosen.locked;
  // The change may be from a table with another game, and not go with the usual one.
  const merged = { ...rules, ...changes.rules };
  prefer({ rules: { ...merged, ...neededBy(merged) }, settings: chosen });
}

const suggested = randomPerson();

/** The name and animal that were chosen, or else suggested ones. */
export function ownPerson() {
  const { name, face } = preferences.value;
  const person = FACES.includes(face) ? withFace(suggested, face) : suggested;
  return { ...person, name: tidyName(name) || person.name };
}
