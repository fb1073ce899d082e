// A key presses only what the person meant. When the focus moves under a key that is held or
// drummed, that key does nothing until it has rested.

import { DRUMMING_MS, SETTLE_MS } from "./tap-guard.jsx";

const MOVES_FOCUS = /^(Tab|Escape|Arrow)/;

/** The last key that was let through, and when any was last pressed.
 * @type {{key: string, target: Element, atTable: boolean, atMs: number} | null} */
let last = null;
let landedAtMs = -Infinity;
let usesKeyboard = false;
let hasTab = false;
let isSpaceAbsorbed = false;

export const isKeyboardInUse = () => usesKeyboard;
/** A TV's remote has no such key. */
export const hasUsedTab = () => hasTab;

export function noteLanding() {
  landedAtMs = performance.now();
}

/** @param {Element} node */
const isAtTable = (node) => Boolean(node.closest(".play"));

/** @param {Element} node */
const flips = (node) => node.matches(".play, .deck");

/** @param {KeyboardEvent} event @param {Element} target */
function isStray({ key, repeat }, target) {
  if (key !== "Enter" && (key !== " " || target.matches("input:not([type])"))) return false;
  // A held Enter clicks over and over. A held Space clicks once, when it is let go.
  if (!last || target === last.target) return repeat && key === "Enter";
  if (repeat) return true;
  const nowMs = performance.now();
  if (last.atTable && !target.closest(".play, dialog"))
    return nowMs - last.atMs < DRUMMING_MS || nowMs - landedAtMs < SETTLE_MS;
  // A number that is typed takes the focus to the number pad, and Enter then checks it.
  if (/\p{Nd}/u.test(last.key)) return false;
  return nowMs - last.atMs < SETTLE_MS && (key === last.key || !flips(target));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
  // A phone's on-screen keyboard sends keys too, but only to a text box.
  usesKeyboard ||= MOVES_FOCUS.test(key) || !target.matches("input");
  hasTab ||= key === "Tab";
  const atMs = performance.now();
  const isAbsorbed = isStray(event, target);
  if (key === " ") isSpaceAbsorbed = isAbsorbed;
  if (!isAbsorbed) {
    last = MOVES_FOCUS.test(key) ? null : { key, target, atTable: isAtTable(target), atMs };
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  // Drumming on a deck is how the game is played, so there it need not rest.
  if (last && !flips(target)) last.atMs = atMs;
}

export function guardKeys() {
  const first = { capture: true };
  addEventListener("keydown", press, first);
  // Firefox clicks when Space is let go, whatever became of its press.
  addEventListener(
    "keyup",
    (event) => event.key === " " && isSpaceAbsorbed && event.preventDefault(),
    first,
  );
  addEventListener("pointerdown", () => ((usesKeyboard = false), (last = null)), first);
}
