// The text of the seats' second copy, which has to fit in a cookie.

import { isCode, isKey } from "../protocol/links.js";

/** @typedef {Pick<import("./saved-seats.js").SavedRoom, "code" | "keys" | "queued">} CopiedRoom */

const MOST_BYTES = 2048;
const QUEUED = "?";

/** A line for each room, as many as fit: its code, then its keys. @param {CopiedRoom[]} rooms */
export function writeCopy(rooms) {
  const lines = rooms
    .filter(({ code }) => isCode(code))
    .map(({ code, keys, queued }) =>
      [code, ...keys, ...(queued ? [QUEUED + queued] : [])].join(" "),
    );
  while (lines.join("\n").length > MOST_BYTES) lines.pop();
  return lines.join("\n");
}

/** @param {string} text @returns {CopiedRoom[]} */
export const readCopy = (text) =>
  text.split("\n").flatMap((line) => {
    const [code, ...words] = line.split(" ");
    const queued = words.find((word) => word.startsWith(QUEUED))?.slice(QUEUED.length);
    return isCode(code) ? { code, keys: words.filter(isKey), queued } : [];
  });
