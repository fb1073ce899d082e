// What the person is doing as the page renews itself. resume.js reads the note, often in a later
// version, so its fields keep their meaning.

import { nameOf, presses } from "../state/renewal.js";
import { state } from "../state/state.js";

/**
 * @typedef {object} Note
 * @property {string[]} dialogs The names of the buttons that opened them, the lowest first.
 * @property {[name: string, text: string][]} typed
 * @property {string} pressed The name of the button that is still waiting for its part.
 * @property {Omit<import("../state/state.js").TournamentScreen, "stay"> & {stay: null}} [tournament] One that has no address yet.
 */

export const textBoxes = () => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("textarea,input:not([type=checkbox]):not([type=radio])")
  ),
];

/** @returns {() => Note | null} It gives null if the address says it all. */
export function takeNotes() {
  /** @type {WeakSet<EventTarget>} */
  const edited = new WeakSet();
  addEventListener("input", ({ target }) => target && edited.add(target), true);
  return () => {
    const screen = state.screen.peek();
    const isOpening = screen.name === "tournament" && !screen.stay.peek() && !location.search;
    const dialogs = state.dialogs.peek().map(({ opener }) => opener);
    const boxes = textBoxes().filter((box) => edited.has(box));
    if (!(isOpening || dialogs.length || boxes.length || presses.waiting)) return null;
    return {
      dialogs,
      typed: boxes.map((box) => [nameOf(box), box.value]),
      pressed: presses.waiting,
      tournament: isOpening ? { ...screen, stay: null } : undefined,
    };
  };
}
