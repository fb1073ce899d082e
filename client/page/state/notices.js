// What the page says outside any one screen.

import { signal } from "@preact/signals";

import { Refusal } from "../net/connection.js";
import { refusalText } from "../words/phrases.js";

/** @typedef {{id: number, text: string, undo?: () => unknown}} Notice */

const TOAST_MS = 6000;
const UNDO_MS = 20_000;
const ANNOUNCEMENTS_KEPT = 3;
// The game moved on while the request was on its way, and the screen already shows that.
const NOT_WORTH_SAYING = new Set(["hung_up", "not_playing", "bad_step", "too_late"]);

export const notices = {
  toast: signal(/** @type {Notice | null} */ (null)),
  /** The latest things said to screen readers. */
  announcements: signal(/** @type {Notice[]} */ ([])),
};

let lastId = 0;

/** @param {string} text @param {() => unknown} [undo] Takes back what the text tells of. */
export function toast(text, undo) {
  const shown = notices.toast.peek();
  // Other news must not snatch an Undo away, so it is added to that notice.
  if (shown?.undo && !undo) {
    if (!shown.text.includes(text))
      notices.toast.value = { ...shown, text: `${shown.text} ${text}` };
    return;
  }
  const { id } = (notices.toast.value = { id: ++lastId, text, undo });
  const clear = () => notices.toast.value?.id === id && (notices.toast.value = null);
  setTimeout(clear, undo ? UNDO_MS : TOAST_MS);
}

/** Tells the player of a refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!NOT_WORTH_SAYING.has(error.code)) toast(refusalText(error));
}

/** Says something to screen readers. @param {string} text */
export function announce(text) {
  const all = [...notices.announcements.peek(), { id: ++lastId, text }];
  notices.announcements.value = all.slice(-ANNOUNCEMENTS_KEPT);
}
