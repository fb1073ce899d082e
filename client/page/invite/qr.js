// Made here, not by the server, because some of these links hold a key.

import { shape } from "../art/svg.js";
import { encode } from "uqr";

/** @param {string} link */
export function qrArt(link) {
  const { data, size } = encode(link, { border: 3, boostEcc: true });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return { viewBox: `0 0 ${size} ${size}`, markup: shape(squares.join(""), "#000") };
}
