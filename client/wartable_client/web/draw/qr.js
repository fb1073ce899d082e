// Made here, not by the server, because some of these links hold a key.

import { drawing, shape } from "../art/svg.js";
import { encode } from "../vendor/uqr/index.js";

/** @param {string} link */
export function qrCode(link) {
  const { data, size } = encode(link, { border: 3, boostEcc: true });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return drawing(`0 0 ${size} ${size}`, shape(squares.join(""), "#000"));
}
