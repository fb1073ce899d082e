// A tap does only what the person meant. Two things would make it do otherwise:
// - their own last tap has put something else under the finger, which the shield prevents;
// - somebody else has, which `useSettling` prevents.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** @import { RefObject } from "preact" */

// Longer than the gap in a double tap, and than it takes to see that something has changed.
export const SETTLE_MS = 500;
// Someone who goes on tapping a new control means it in the end.
const TAPS_ABSORBED = 3;
// Longer than a child leaves between two taps on the felt.
export const DRUMMING_MS = 2000;
// A small child's second tap can come this long after the cards have turned.
export const SLOW_DOUBLE_TAP_MS = 1200;

/** @typedef {{at?: {x: number, y: number}, quietMs: number, renewals: number}} Shield */

const shield = signal(/** @type {Shield | null} */ (null));
let loweringTimer = 0;
let drummingTimer = 0;

/** @param {Shield} raised */
function raise(raised) {
  shield.value = raised;
  clearTimeout(loweringTimer);
  loweringTimer = setTimeout(() => (shield.value = null), raised.quietMs);
}

/** Absorbs the second half of a double tap, whatever is under the finger by then.
 * @param {MouseEvent} click @param {boolean} [repeatable] */
export function shieldFinger({ detail, clientX: x, clientY: y }, repeatable = false) {
  if (detail) raise({ at: { x, y }, quietMs: SETTLE_MS, renewals: repeatable ? 0 : TAPS_ABSORBED });
}

/** Call it as answers appear where someone tapped to flip. @param {{x: number, y: number}} at */
export const shieldFromSecondTap = (at) =>
  raise({ at, quietMs: SLOW_DOUBLE_TAP_MS, renewals: TAPS_ABSORBED });

/** @param {Event} event */
export const isOnControl = ({ target }) =>
  target instanceof Element && Boolean(target.closest("button, input, summary"));

export function noteTapOnFelt() {
  clearTimeout(drummingTimer);
  drummingTimer = setTimeout(() => (drummingTimer = 0), DRUMMING_MS);
}

/** Call it as the felt goes. Whoever is still tapping it hits nothing, until they have paused. */
export function shieldFromDrumming() {
  if (drummingTimer) raise({ quietMs: DRUMMING_MS, renewals: Infinity });
}

/** Call it as the felt comes back. Those taps are flips again, and the game would wait for a pause. */
export function allowDrumming() {
  if (!shield.peek()?.at) shield.value = null;
}

/** @param {{holds?: boolean}} props It outlasts any number of taps: nobody answers a question by drumming. */
export function TapShield({ holds = false }) {
  const raised = shield.value;
  useLayoutEffect(() => {
    if (!raised || raised.at) return undefined;
    // Space flips too, and off the felt it would scroll the winner out of sight.
    const absorbSpace = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== " " || isOnControl(event)) return;
      event.preventDefault();
      raise(raised);
    };
    addEventListener("keydown", absorbSpace);
    return () => removeEventListener("keydown", absorbSpace);
  }, [raised]);
  if (!raised) return null;
  const { at, renewals } = raised;
  return (
    <div
      class={at ? "shield finger" : "shield whole"}
      style={at && { left: `${at.x}px`, top: `${at.y}px` }}
      onPointerDown={() =>
        renewals > 0 && raise({ ...raised, renewals: holds ? renewals : renewals - 1 })
      }
      onMouseDown={(event) => event.preventDefault()}
    />
  );
}

/**
 * True for a moment after a control appears or moves.
 * @param {RefObject<HTMLElement | null>} control @param {boolean} guarded
 */
export function useSettling(control, guarded) {
  const [isSettling, setSettling] = useState(guarded);
  const last = useRef({ onScreen: "", onPage: "", timer: 0 }).current;
  useLayoutEffect(() => {
    if (!guarded || !control.current) return;
    const { x, y, width } = control.current.getBoundingClientRect();
    // Coarse, so that the dip of a pressed button is no move. Nor is a scroll.
    const [onScreen, onPage] = [y, y + scrollY].map((top) =>
      String([x + width / 2, top].map((px) => Math.round(px / 16))),
    );
    const hasMoved = onScreen !== last.onScreen && onPage !== last.onPage;
    Object.assign(last, { onScreen, onPage });
    if (!hasMoved) return;
    setSettling(true);
    clearTimeout(last.timer);
    last.timer = setTimeout(() => setSettling(false), SETTLE_MS);
  });
  return guarded && isSettling;
}
