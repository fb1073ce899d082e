// Puts the focus on the next thing to do whenever a screen or a dialog changes, or the control that
// had it goes. It watches the page, so a new screen or dialog needs no code for it.

import { guardKeys, isKeyboardInUse, noteLanding } from "./key-guard.js";

const TEXT_BOX = "dialog input:not([type]):not([readonly])";
const CONTROL = "button, summary, select, a[href], input:not([type=radio]), input:checked";

/** The screen's root, and the dialogs that lie over it. */
export const layers = () =>
  /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("#screen > :first-child, dialog[open]"),
  ]);

/** @param {Element} node */
function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

/** @param {Element} within @param {string} selector */
export const usable = (within, selector) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]).filter(
    (node) => !node.matches(":disabled") && node.getClientRects().length > 0,
  );

/** A layer may list selectors in `data-next`, best first. @param {HTMLElement} layer */
function nextIn(layer) {
  const { next } = layer.dataset;
  if (next !== undefined)
    return next.split(",").flatMap((selector) => (selector ? usable(layer, selector) : []))[0];
  const body = layer.querySelector(".dialog-body");
  if (!(body instanceof HTMLElement)) return usable(layer, ".primary")[0];
  // Something far down would be pressed unseen, so a long text gets the focus itself, and scrolls.
  const controls = [TEXT_BOX, ".primary", CONTROL].flatMap((selector) => usable(body, selector));
  return controls.find(isInView) ?? body;
}

/** Without a keyboard the screen itself takes it, so that no ring or on-screen keyboard appears. */
export function focusNext() {
  const [screen, ...dialogs] = layers();
  const dialog = dialogs.pop();
  const next = isKeyboardInUse() && nextIn(dialog ?? screen);
  if (next) {
    next.focus();
    noteLanding();
  } else if (!dialog && document.activeElement !== screen) {
    screen.tabIndex = -1;
    screen.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} root What every screen and dialog is drawn in. */
export function keepFocusOnNext(root) {
  /** @type {HTMLElement[]} */
  let known = [];
  function follow() {
    const now = layers();
    // A dialog that closes gives the focus back to what opened it, if that is still there.
    const hasNewLayer = now.some((layer) => !known.includes(layer));
    if (now[0] !== known[0]) scrollTo(0, 0);
    known = now;
    const held = document.activeElement;
    const isLost = !held || held === document.body || held === now[0] || held.matches(":disabled");
    // A dialog may have put the focus somewhere in its body for itself.
    const isUnplaced = hasNewLayer && !held?.closest(".dialog-body");
    if (isUnplaced || (isLost && isKeyboardInUse())) focusNext();
  }
  guardKeys();
  new MutationObserver(follow).observe(root, {
    childList: true,
    subtree: true,
    attributeFilter: ["disabled", "open"],
  });
}
