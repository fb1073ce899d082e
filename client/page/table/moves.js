// The few ways in which things move. None of them changes what is drawn, so any can be left out.

import { element } from "./dom.js";

const EASE_OUT = "cubic-bezier(.2, .8, .3, 1)";
const AT_REST = { transform: "translate(0, 0) scale(1)" };
const CONFETTI_PIECES = 70;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Safari 12 cannot animate from a script, so there the cards only appear. */
export const motionAllowed = () =>
  "animate" in Element.prototype && !reducedMotion.matches && !document.hidden;

/** Old browsers have no `scale` property. @param {string[]} sizes */
const scaled = (...sizes) => sizes.map((size) => `scale(${size})`);

/** The keyframe that puts something now at `here` over `there`. @param {DOMRect} here @param {DOMRect} there */
function over(here, there) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return { transform: `translate(${x}px, ${y}px) scale(${there.width / (here.width || 1)})` };
}

/** @param {Element} card Already in its place. @param {DOMRect} from @param {number} duration */
export function slideIn(card, from, duration) {
  card.animate([over(card.getBoundingClientRect(), from), AT_REST], {
    duration,
    easing: EASE_OUT,
  });
}

/** @param {Element} card @param {PropertyIndexedKeyframes} turn It is edge on half way. @param {number} duration @param {number} delay */
function uncover(card, turn, duration, delay) {
  const back = card.appendChild(element("span", "card back cover"));
  const timing = { duration, delay, fill: /** @type {const} */ ("backwards") };
  const fading = back.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, timing);
  fading.onfinish = () => back.remove();
  return [card.animate(turn, timing), fading];
}

/** @param {Element} card @param {number} duration */
export const turnOver = (card, duration, delay = 0) =>
  uncover(
    card,
    { transform: scaled("1, 1", "0, 1.12", "1, 1"), easing: "ease-in-out" },
    duration,
    delay,
  );

/** The card is lifted, and shows a sliver of its face before the rest.
 * @param {Element} card @param {number} duration */
export const turnSlowly = (card, duration, delay = 0) =>
  uncover(
    card,
    {
      transform: scaled("1, 1", "1.15, 1.15", "0, 1.22", "0.22, 1.22", "1.15, 1.15", "1, 1"),
      offset: [0, 0.15, 0.5, 0.75, 0.92, 1],
    },
    duration,
    delay,
  );

/** Sends a loose card across the table.
 * @param {HTMLElement} card @param {HTMLElement} air @param {DOMRect} from @param {DOMRect} to @param {number} duration */
export function fly(card, air, from, to, duration, delay = 0) {
  card.classList.add("flying");
  card.style.setProperty("--width", `${from.width}px`);
  Object.assign(card.style, { left: `${from.x}px`, top: `${from.y}px` });
  air.append(card);
  const timing = { duration, delay, easing: "cubic-bezier(.5, 0, .3, 1)" };
  card.animate([AT_REST, over(from, to)], timing).onfinish = () => card.remove();
}

/** @param {Element} node */
export function bounce(node, delay = 0) {
  node.animate(
    { transform: scaled("1", "1.18", "1") },
    { duration: 320, delay, easing: "ease-out" },
  );
}

export function throwConfetti() {
  if (!motionAllowed()) return;
  const sky = document.body.appendChild(
    element("div", { class: "confetti", "aria-hidden": "true" }),
  );
  const falls = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const piece = sky.appendChild(element("i", `colour-${index % 8}`));
    piece.style.left = `${Math.random() * 100}%`;
    const landing = `translate(${Math.random() * 30 - 15}vw, 110vh) rotate3d(1, ${Math.random()}, 1, ${3 + Math.random() * 4}turn)`;
    const fall = piece.animate(
      { transform: ["none", landing] },
      { duration: 2000 + Math.random() * 1600, delay: Math.random() * 900, easing: "ease-in" },
    );
    return new Promise((resolve) => (fall.onfinish = fall.oncancel = resolve));
  });
  Promise.all(falls).then(() => sky.remove());
}
