// Everyone's card count over the game. Each line ends in its player's face, so colour is not needed.

import { avatar } from "../art/avatars.js";
import { seatOf } from "../state/views.js";
import { words } from "../words.js";
import { element, region } from "./dom.js";

/** @import { History, Room } from "../net/protocol.js" */

const MOST_POINTS = 300;
const FEWEST_BATTLES = 10;
const DASHES = ["none", "none", "9 7", "1 7", "none", "14 7", "9 7 1 7", "4 7"];

/** @param {string} tag @param {Record<string, string>} attributes */
function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** @param {History} history @param {Room} room @param {number} battles */
function plot({ seats, counts }, room, battles) {
  const stride = Math.ceil((battles + 1) / MOST_POINTS);
  const sampled = [...counts.keys()].filter(
    (battle) => battle === battles || (battle < battles && battle % stride === 0),
  );
  const most = Math.max(...sampled.flatMap((battle) => counts[battle]));
  const top = Math.min(Math.ceil((most + 1) / 10) * 10, Math.max(most, 52));
  const span = room.phase === "playing" ? Math.max(battles, FEWEST_BATTLES) : battles || 1;
  const lines = svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const faces = seats.map((seat, column) => {
    const points = sampled.map((battle) => [
      (100 * battle) / span,
      100 - (100 * counts[battle][column]) / top,
    ]);
    lines.append(
      svgElement("polyline", {
        class: `colour-${seat}`,
        points: points.join(" "),
        "stroke-dasharray": DASHES[column],
      }),
    );
    const [x, y] = points[points.length - 1];
    const face = avatar(seat, seatOf(room, seat)?.walter);
    const sharingThePlace = counts[battles]
      .slice(0, column)
      .filter((held) => held === counts[battles][column]).length;
    // Faces with equal counts fan out toward the side that has room for them all.
    const gap = `min(0.9em, ${Math.max(x, 100 - x) / (seats.length - 1)}%)`;
    face.style.left = `calc(${x}% + ${x < 50 ? sharingThePlace : -sharingThePlace} * ${gap})`;
    face.style.top = `${y}%`;
    return face;
  });
  const scale = element(
    "div",
    "chart-scale",
    element("span", {}, String(top)),
    element("span", {}, "0"),
  );
  return [scale, element("div", "chart-plot", lines, ...faces)];
}

export function createChart() {
  const drawn = region(element("div", { class: "chart-area", "aria-hidden": "true" }));
  return {
    node: element("figure", "chart", element("figcaption", {}, words.results.chart), drawn.node),
    /** @param {History | null} history @param {Room} room @param {number} battles How far the table has shown the game. */
    draw(history, room, battles) {
      const known = history?.counts[battles] ? history : null;
      drawn.show(known && [known.game, battles], () => (known ? plot(known, room, battles) : []));
    },
  };
}
