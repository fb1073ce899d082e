// What the page says outside any one screen.

import { Refusal } from "../net/connection.js";
import { refusalText } from "../words/phrases.js";
import { state } from "./state.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 3;
// The game moved on while the request was on its way, and the screen already shows that.
const NOT_WORTH_SAYING = new Set(["hung_up", "not_playing", "bad_step", "too_late"]);

let lastId = 0;

/** @param {string} text */
export function toast(text) {
  const notice = (state.toast.value = { id: ++lastId, text });
  setTimeout(() => state.toast.value === notice && (state.toast.value = null), TOAST_MS);
}

/** Tells the player of a refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!NOT_WORTH_SAYING.has(error.code)) toast(refusalText(error));
}

/** Says something to screen readers. @param {string} text */
export function announce(text) {
  const all = [...state.announcements.peek(), { id: ++lastId, text }];
  state.announcements.value = all.slice(-ANNOUNCEMENTS_KEPT);
}
