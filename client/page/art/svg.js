/**
 * A drawing that screen readers skip. The markup is always ours: never put a player's text in it.
 * @typedef {{viewBox: string, markup: string, look?: string}} Art
 */

/** @type {Map<string, SVGSVGElement>} */
const parsed = new Map();

/** @param {Art} art */
export function svgOf({ viewBox, markup, look }) {
  let original = parsed.get(markup);
  if (!original) {
    original = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    original.setAttribute("viewBox", viewBox);
    original.setAttribute("aria-hidden", "true");
    if (look) original.setAttribute("class", look);
    original.innerHTML = markup;
    parsed.set(markup, original);
  }
  return /** @type {SVGSVGElement} */ (original.cloneNode(true));
}

export const INK = "#2b2140";

/** The left half of a drawing 100 wide, and its reflection. @param {string} half */
export const mirrored = (half) => `${half}<g transform="matrix(-1 0 0 1 100 0)">${half}</g>`;

/** @param {number} x @param {number} y @param {number} radius @param {string} fill */
export const dot = (x, y, radius, fill) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;

/** @param {number} x @param {number} y @param {number} rx @param {number} ry @param {string} fill */
export const oval = (x, y, rx, ry, fill) =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;

/** @param {string} path @param {string} fill */
export const shape = (path, fill) => `<path d="${path}" fill="${fill}"/>`;

/** @param {string} path */
export const stroke = (path, colour = INK, width = 2.4) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

/** Two bright eyes. @param {number} x The left one's. @param {number} y */
export const eyes = (x, y, radius = 4.6) =>
  [x, 100 - x]
    .map(
      (at) =>
        dot(at, y, radius, INK) + dot(at + radius * 0.3, y - radius * 0.35, radius * 0.36, "#fff"),
    )
    .join("");
