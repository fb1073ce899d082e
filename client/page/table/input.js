// Every way to flip a card: a tap, a drag, or a key. Pointer events let several children tap at once.

import { isOnControl, noteTapOnFelt } from "../ui/tap-guard.jsx";
import { cardBack } from "./dom.js";

/** @import { Table } from "./table.js" */
/** @typedef {(seat: number, droppedAt?: DOMRect) => void} Flip */

const DRAG_THRESHOLD_PX = 8;

/** @param {Table} table @param {() => number[]} seatsHere @param {Flip} flip @param {AbortSignal} signal */
export function listenForFlips(table, seatsHere, flip, signal) {
  /** @type {Map<number, {seat: number, x: number, y: number, fromDeck: boolean, card?: HTMLElement}>} */
  const presses = new Map();

  // Someone who was left out of the deal has a seat, but no cards.
  const ours = () => seatsHere().filter((seat) => table.seats.has(seat));

  /** Alone on the device, the whole table is yours to tap. @param {Event} event */
  const seatAimedAt = ({ target }) => {
    if (!(target instanceof Element)) return undefined;
    return ours().find(
      (seat) => ours().length === 1 || table.seats.get(seat)?.node.contains(target),
    );
  };

  table.node.addEventListener("pointerdown", (event) => {
    const seat = seatAimedAt(event);
    if (seat === undefined || event.button !== 0) return;
    const fromDeck = event.composedPath().includes(table.seat(seat).deck.node);
    presses.set(event.pointerId, { seat, x: event.clientX, y: event.clientY, fromDeck });
  });

  /** @param {PointerEvent} event */
  const drag = ({ pointerId, clientX, clientY }) => {
    const press = presses.get(pointerId);
    if (!press?.fromDeck) return;
    if (!press.card && Math.hypot(clientX - press.x, clientY - press.y) < DRAG_THRESHOLD_PX) return;
    press.card ??= table.air.appendChild(cardBack());
    press.card.classList.add("dragged");
    Object.assign(press.card.style, { left: `${clientX}px`, top: `${clientY}px` });
  };

  /** War has no wrong move, so a card let go anywhere is played. @param {PointerEvent} event */
  const release = ({ pointerId, type }) => {
    const press = presses.get(pointerId);
    presses.delete(pointerId);
    const droppedAt = press?.card?.getBoundingClientRect();
    press?.card?.remove();
    if (press && type === "pointerup") flip(press.seat, droppedAt);
  };

  /** @param {KeyboardEvent} event */
  const pressKey = (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || document.querySelector("dialog[open]")) return;
    // By the key's place, since a French keyboard's digits need Shift.
    const digit = Number(event.code.match(/^(?:Digit|Numpad)([1-8])$/)?.[1] ?? event.key);
    const numbered = digit > 0 ? ours().slice(digit - 1, digit) : [];
    const isOnTable = event.target instanceof Element && event.target.matches(".play");
    const flipsAll = event.key === " " ? !isOnControl(event) : event.key === "Enter" && isOnTable;
    const seats = flipsAll ? ours() : numbered;
    // A key that is held down plays one card. Enter on a deck would click it over and over.
    const repeatsAClick = event.repeat && event.key === "Enter";
    if (seats.length || repeatsAClick) event.preventDefault();
    if (seats.length && event.key === " ") noteTapOnFelt();
    if (!event.repeat) for (const seat of seats) flip(seat);
  };

  // Keyboards and screen readers press the deck without a pointer. After a pointer this repeats
  // the same step's flip, which plays nothing.
  table.node.addEventListener("click", (event) => {
    const seat = seatAimedAt(event);
    if (seat !== undefined) flip(seat);
  });
  addEventListener("pointermove", drag, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  addEventListener("keydown", pressKey, { signal });
}
