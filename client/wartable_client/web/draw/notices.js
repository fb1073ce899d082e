// What the page says outside any one screen.

import { Refusal } from "../net/line.js";
import { words } from "../words.js";
import { element, setText } from "./dom.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 3;
// The game moved on while the request was on its way, and the screen already shows that.
const NOT_WORTH_SAYING = new Set(["closed", "not_playing", "bad_step", "too_late"]);

/** @param {string} id */
export const landmark = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
export function toast(text) {
  const note = element("p", { class: "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  // An open dialog hides the rest of the page from everyone.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? landmark("notices")).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Tells the player of a refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!NOT_WORTH_SAYING.has(error.code)) toast(words.troubles[error.code] ?? error.message);
}

/**
 * Runs what a button asked for from a module that is fetched on demand.
 * @template Module @param {Promise<Module>} loading @param {(module: Module) => unknown} use
 */
export const whenLoaded = (loading, use) => loading.then(use, reloadIfReachable).catch(report);

/** Browsers never fetch a module again once it has failed. A reload costs nobody their seat. */
async function reloadIfReachable() {
  const response = await fetch("healthz").catch(() => null);
  if (!response?.ok) throw new Refusal("offline");
  location.reload();
}

/** @param {boolean} healthy */
export const showHealth = (healthy) =>
  setText(landmark("health"), healthy ? "" : words.reconnecting);

/** Says something to screen readers. @param {string} text */
export function announce(text) {
  const log = landmark("announcements");
  log.append(element("p", {}, text));
  while (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}
