// A TV's remote has only arrows and OK, so an arrow moves the focus to the nearest control that way.

import { focusNext, layers, usable } from "./focus.js";
import { hasUsedTab } from "./key-guard.js";

const CONTROL = "button, summary, select, textarea, input, a[href]";
const SCROLL_SHARE = 0.6;
// Something straight ahead is nearer than something off to one side.
const SIDEWAYS_COST = 3;
const AS_NEAR_PX = 10;

/** @typedef {{isVertical: boolean, sign: number}} Way */

/** @type {Record<string, Way>} */
const WAYS = {
  ArrowUp: { isVertical: true, sign: -1 },
  ArrowDown: { isVertical: true, sign: 1 },
  ArrowLeft: { isVertical: false, sign: -1 },
  ArrowRight: { isVertical: false, sign: 1 },
};

/** A field keeps an arrow while it has a use for it, and always leaves a way out.
 * @param {Element} field @param {Way} way */
function keeps(field, { isVertical, sign }) {
  // Whoever has Tab can leave a field with that.
  if (hasUsedTab() && field.matches("input:not([type=checkbox]), select, textarea")) return true;
  if (field instanceof HTMLSelectElement)
    return !isVertical && Boolean(field.options[field.selectedIndex + sign]);
  const isArea = field instanceof HTMLTextAreaElement;
  if (!(isArea || field instanceof HTMLInputElement) || field.readOnly) return false;
  if (field.selectionStart === null || (isVertical && !isArea)) return false;
  const isBackwards = !isVertical && getComputedStyle(field).direction === "rtl";
  const end = sign > 0 === isBackwards ? 0 : field.value.length;
  return field.selectionStart !== end || field.selectionEnd !== end;
}

/** Where a box begins and ends, along the way and across it. @param {Element} node @param {Way} way */
function extent(node, { isVertical, sign }) {
  // A switch is at the end of its row, and the whole row stands for it.
  const box = (isVertical && node.closest(".option")) || node;
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const [from, to, low, high] = isVertical
    ? [top, bottom, left, right]
    : [left, right, top, bottom];
  return sign > 0 ? { from, to, low, high } : { from: -to, to: -from, low, high };
}

/** @param {Element} held @param {HTMLElement[]} controls @param {Way} way */
function nearest(held, controls, way) {
  const here = extent(held, way);
  const ahead = controls.flatMap((control) => {
    const there = extent(control, way);
    if (there.from < (here.from + here.to) / 2 || there.to <= here.to) return [];
    const aside = Math.max(0, there.low - here.high, here.low - there.high);
    const offCentre = Math.abs(there.low + there.high - here.low - here.high) / 2;
    const along = Math.max(0, there.from - here.to);
    return [{ control, aside, offCentre, cost: along + aside * SIDEWAYS_COST }];
  });
  // Left and right stay in their row for as long as it lasts.
  const inRow = way.isVertical ? [] : ahead.filter(({ aside }) => !aside);
  const choices = inRow.length ? inRow : ahead;
  const least = Math.min(...choices.map(({ cost }) => cost));
  return choices
    .filter(({ cost }) => cost <= least + AS_NEAR_PX)
    .sort((a, b) => a.offCentre - b.offCentre)[0]?.control;
}

/** @param {HTMLElement} control */
function isShown(control) {
  const fold = control.closest("details:not([open])");
  const isFolded = fold && fold.firstElementChild !== control;
  return !isFolded && getComputedStyle(control).visibility === "visible";
}

/** Text between controls, or after the last, is scrolled through and not jumped over.
 * @param {Element} scroller @param {Element | undefined} next @param {Way} way */
function scrollTowards(scroller, next, way) {
  if (!way.isVertical) return false;
  const step = scroller.clientHeight * SCROLL_SHARE;
  const isPage = scroller === document.scrollingElement;
  const edge = isPage ? Math.max(0, way.sign * innerHeight) : extent(scroller, way).to;
  if (next && scroller.contains(next) && extent(next, way).to < edge + step) return false;
  const before = scroller.scrollTop;
  scroller.scrollTop += way.sign * step;
  return scroller.scrollTop !== before;
}

/** @param {string} key @returns Whether the key was used, and so must do nothing else. */
export function moveFocus(key) {
  const way = WAYS[key];
  const layer = layers().pop();
  const held = document.activeElement;
  if (!way || !layer || !held || keeps(held, way)) return false;
  document.documentElement.dataset.remote = "";
  // A notice or a question lies beside the screen, and not in it.
  const area = layer.matches("dialog") ? layer : (layer.parentElement ?? layer);
  const controls = usable(area, CONTROL).filter(isShown);
  const body = layer.querySelector(".dialog-body");
  const isOnControl = controls.some((control) => control === held);
  if (!isOnControl && held !== body) {
    // The number pad holds the focus itself, for those who type.
    const inside = layer.contains(held) && held !== layer && usable(held, CONTROL)[0];
    if (inside) inside.focus();
    else focusNext();
    // With no next thing to do, it starts where a stray OK does no harm, which Home would.
    const harmless =
      usable(layer, "button.deck")[0] ?? usable(layer, ".language, .headline + .round")[0];
    if (!document.activeElement?.matches(CONTROL)) (harmless ?? controls[0])?.focus();
    return true;
  }
  const inSight = () =>
    controls.find((one) => body?.contains(one) && one.getBoundingClientRect().top > 0);
  // From a dialog's text, only down leads further in. Any other way leads to its close button.
  const next = isOnControl
    ? nearest(held, controls, way)
    : (key === "ArrowDown" && inSight()) || usable(layer, ".dialog-head button").pop();
  const scroller = body ?? document.scrollingElement;
  if (!scroller || !scrollTowards(scroller, next, way)) next?.focus();
  return true;
}

/** A remote has no Space bar, so OK does its job. @param {KeyboardEvent} event */
function pressOk(event) {
  const { key, target } = event;
  if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
  if (target.type !== "radio" && target.type !== "checkbox") return;
  event.preventDefault();
  target.click();
}

addEventListener("keydown", pressOk);
addEventListener("pointerdown", () => delete document.documentElement.dataset.remote);
