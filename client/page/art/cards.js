// The faces of the cards, 100 by 140. Number cards have no small pip under the index, so a child
// who counts every pip gets the right answer.

import { t } from "../words/t.js";
import { jack, joker, king, queen } from "./courts.js";
import { INK } from "./svg.js";

const RED = "#d21f3c";

/** Each pip is drawn about the origin, 20 across. @type {Record<string, string>} */
const PIPS = {
  H: "M0 10C-4 6-10 1.5-10-4C-10-10.5-2-11 0-5C2-11 10-10.5 10-4C10 1.5 4 6 0 10",
  D: "M0-11Q3.5-5 9 0Q3.5 5 0 11Q-3.5 5-9 0Q-3.5-5 0-11",
  S: "M0-10.500C4-6 9.5-3 9.5 2C9.5 7 3.5 8 1 4.500Q1.5 8 4 10H-4Q-1.5 8-1 4.500C-3.5 8-9.5 7-9.5 2C-9.5-3-4-6 0-10.5",
  C: "M-3.4-2.200A4.8 4.8 0 1 1 3.4-2.200A4.8 4.8 0 1 1 1 4.400Q1.5 8 4 10H-4Q-1.5 8-1 4.400A4.8 4.8 0 1 1-3.4-2.2",
};

/** @type {Record<string, import("./courts.js").Palette & {ink: string, sky: string}>} */
const SUITS = {
  H: {
    ink: RED,
    sky: "#ffe3e0",
    robe: "#e23d4b",
    trim: "#ff9fb2",
    skin: "#ffd5b3",
    hair: "#b9531e",
  },
  D: {
    ink: RED,
    sky: "#fff0c9",
    robe: "#ea5b2a",
    trim: "#1fa39a",
    skin: "#c98a5a",
    hair: "#3a2620",
  },
  S: {
    ink: INK,
    sky: "#dfe9ff",
    robe: "#3553b5",
    trim: "#8fb4ff",
    skin: "#f3c398",
    hair: "#2b2140",
  },
  C: {
    ink: INK,
    sky: "#ddf4e0",
    robe: "#23875a",
    trim: "#a06bd8",
    skin: "#a96f48",
    hair: "#2e1d19",
  },
};

/** @param {number[]} rows */
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [27, y],
    [73, y],
  ]);
/** @param {number[]} rows */
const centred = (...rows) => rows.map((y) => [50, y]);

/** For each rank, the size of its pips and where they go. @type {Record<string, [number, number[][]]>} */
const LAYOUTS = {
  1: [2, centred(70)],
  2: [1.7, centred(47, 93)],
  3: [1.45, centred(37, 70, 103)],
  4: [1.45, pairs(48, 92)],
  5: [1.3, [...pairs(45, 95), ...centred(70)]],
  6: [1.17, pairs(43, 70, 97)],
  7: [1.04, [...pairs(43, 70, 97), ...centred(56.5)]],
  8: [1.04, [...pairs(43, 70, 97), ...centred(56.5, 83.5)]],
  9: [0.92, [...pairs(39, 59.7, 80.3, 101), ...centred(70)]],
  T: [0.92, [...pairs(39, 59.7, 80.3, 101), ...centred(49.3, 90.7)]],
};

/** @type {Record<string, typeof king>} */
const COURTS = { J: jack, Q: queen, K: king };

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale) =>
  `<path class="pip" d="${PIPS[suit]}" transform="translate(${x} ${y}) scale(${scale})"/>`;

/** Both are upright, so that a 6 is never a 9. @param {string} label */
const indices = (label) =>
  `<text x="7" y="25">${label}</text><text x="93" y="133" text-anchor="end">${label}</text>`;

/** @param {string} figure @param {string} sky */
const portrait = (figure, sky) =>
  `<path d="M9 133V68a41 41 0 0 1 82 0v65Z" fill="${sky}"/><g transform="translate(5 25) scale(.9)">${figure}</g>`;

/** @param {string} card */
function markupOf([rank, suit]) {
  if (rank === "X") {
    const palette = suit === "1" ? { ...SUITS.H, trim: "#3553b5" } : SUITS.C;
    const star = `<path d="M17 6l3.4 7 7.6 1-5.5 5.4 1.3 7.6-6.8-3.6-6.8 3.6 1.3-7.600L6 14l7.6-1Z" fill="#7b3fc4"/>`;
    return portrait(joker(palette), "#efe2ff") + star;
  }
  const palette = SUITS[suit];
  let middle;
  if (rank in COURTS) {
    middle = `${portrait(COURTS[rank](palette), palette.sky)}<text x="7" y="25">${t("cards.corner", { rank })}</text>${pip(suit, 83, 16, 0.95)}`;
  } else if (rank === "A") {
    const halo = `<circle cx="50" cy="70" r="37" fill="${palette.sky}"/><circle cx="50" cy="70" r="41" fill="none" stroke="#e39b12" stroke-width="2.4" stroke-linecap="round" stroke-dasharray="0 6.44"/>`;
    middle = halo + pip(suit, 50, 70, 2.6) + indices(t("cards.corner", { rank }));
  } else if (rank === "0") {
    const ring = `<ellipse cx="50" cy="70" rx="21" ry="31" fill="none" stroke="${palette.ink}" stroke-width="9"/>`;
    middle = ring + indices(rank);
  } else {
    const [scale, places] = LAYOUTS[rank];
    middle =
      places.map(([x, y]) => pip(suit, x, y, scale)).join("") + indices(rank === "T" ? "10" : rank);
  }
  return `<g fill="${palette.ink}">${middle}</g>`;
}

/** Where a number card's pips are, in reading order. Other cards have none to count. @param {string} card */
export const pipsOf = ([rank]) =>
  [...(LAYOUTS[rank]?.[1] ?? [])].sort(([ax, ay], [bx, by]) => ay - by || ax - bx);

/** @param {string} card Such as "KH". */
export const cardArt = (card) => ({ viewBox: "0 0 100 140", markup: markupOf(card) });
