// Loading the page again, with a note of what the person was doing.

import { load, storeInTab } from "../device/storage.js";

/** The names of the button whose work is running, and of one that waits for a part of the page. */
export const presses = { running: "", waiting: "" };

/** @type {() => unknown} */
let noteOfNow = () => null;
let hasTapped = false;
let isUnderWay = false;

export const isRenewing = () => isUnderWay;

/** @param {() => unknown} note Says what the next page should go back to. */
export function prepareForRenewal(note) {
  noteOfNow = note;
  addEventListener("click", ({ isTrusted }) => (hasTapped ||= isTrusted), true);
}

/** @template T @param {string} name @param {() => T} work */
export function asPressOf(name, work) {
  presses.running = name;
  try {
    return work();
  } finally {
    presses.running = "";
  }
}

/** @param {Element} control A button or a text box. */
export const nameOf = (control) =>
  control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent ?? "";

export const runningVersion = () =>
  document.querySelector("meta[name=wartable-page]")?.getAttribute("content");

/**
 * Once for each version, because servers of two versions may be taking turns to answer. A page that
 * cannot go on may do so again after a tap, and so never in a loop.
 * @param {string} served The server's version. @param {boolean} [isStuck]
 * @returns {boolean} Whether it is under way.
 */
export function renew(served, isStuck) {
  if (isUnderWay) return true;
  const tried = load("reloaded-for") ?? [];
  if (tried.includes(served) && !(isStuck && hasTapped)) return false;
  storeInTab("reloaded-for", [...new Set([...tried, served])]);
  storeInTab("renewal", noteOfNow());
  location.reload();
  return (isUnderWay = true);
}
