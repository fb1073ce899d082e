// A flex box's `gap`, as margins on its items. patches.css turns the variables into margins, and an
// item that has a margin of its own keeps that.

import { setVariable } from "./variables.js";

const SIDES = ["top", "right", "bottom", "left"];

/** @typedef {Map<Element, Record<string, string>>} Margins */

/** `gap` came to grids years earlier, so CSS.supports cannot tell. */
export function hasFlexGap() {
  const box = document.documentElement.appendChild(document.createElement("div"));
  box.style.cssText = "position: absolute; display: flex; flex-direction: column; row-gap: 1px";
  box.append(document.createElement("i"), document.createElement("i"));
  const height = box.scrollHeight;
  box.remove();
  return height === 1;
}

/** @param {Node} box @returns {Node[]} */
function itemsOf(box) {
  return [...box.childNodes].flatMap((node) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data.trim() ? [node] : [];
    const { display, position } = getComputedStyle(node);
    if (display === "contents") return itemsOf(node);
    return display === "none" || position === "absolute" || position === "fixed" ? [] : [node];
  });
}

/** @param {Node} item */
const orderOf = (item) => (item instanceof Element ? Number(getComputedStyle(item).order) : 0);

/** @param {Element} box @param {Margins} margins */
function space(box, margins) {
  const { display, flexDirection, flexWrap, direction, rowGap, columnGap } = getComputedStyle(box);
  if (!display.endsWith("flex")) return;
  const isColumn = flexDirection === "column";
  const across = direction === "rtl" ? ["right", "left"] : ["left", "right"];
  const [before, after] = isColumn ? ["top", "bottom"] : across;
  /** @param {Node} item @param {string} side @param {string} gap */
  function give(item, side, gap) {
    if (item instanceof Element && parseFloat(gap))
      margins.set(item, { ...margins.get(item), [side]: gap });
  }
  const items = itemsOf(box)
    .map((item, at) => ({ item, at, order: orderOf(item) }))
    .sort((a, b) => a.order - b.order || a.at - b.at)
    .map(({ item }) => item);
  items.slice(1).forEach((item, at) => {
    const gap = isColumn ? rowGap : columnGap;
    if (items[at] instanceof Element) give(items[at], after, gap);
    else give(item, before, gap);
  });
  if (isColumn || flexWrap === "nowrap") return;
  // A margin above an item cannot change where the lines break, so this settles at once.
  let firstLineEnd = 0;
  let hasWrapped = false;
  for (const item of items) {
    if (!(item instanceof HTMLElement)) continue;
    hasWrapped ||= firstLineEnd > 0 && item.offsetTop >= firstLineEnd - 1;
    if (hasWrapped) give(item, "top", rowGap);
    else firstLineEnd = Math.max(firstLineEnd, item.offsetTop + item.offsetHeight);
  }
}

/** @param {string} selector */
export function imitateGaps(selector) {
  /** @type {Margins} */
  const margins = new Map();
  for (const box of document.querySelectorAll(selector)) space(box, margins);
  for (const item of document.querySelectorAll("[data-spaced]"))
    if (!margins.has(item)) item.removeAttribute("data-spaced");
  for (const [item, own] of margins) {
    if (!item.hasAttribute("data-spaced")) item.setAttribute("data-spaced", "");
    for (const side of SIDES) setVariable(item, `--gap-${side}`, own[side] ?? "0px");
  }
}
