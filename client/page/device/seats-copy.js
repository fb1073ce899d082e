// The text of the seats' second copy, which has to fit in a cookie.

import { isCode, isKey } from "../protocol/links.js";

/** @typedef {Pick<import("./saved-seats.js").SavedRoom, "code" | "keys" | "queued" | "former">} CopiedRoom */

const MOST_BYTES = 2048;
const QUEUED = "?";
const FORMER = "!";

/** A line for each room, as many as fit: its code, then its keys. @param {CopiedRoom[]} rooms */
export function writeCopy(rooms) {
  const lines = rooms
    .filter(({ code }) => isCode(code))
    .map(({ code, keys, queued, former = [] }) => {
      const others = [...(queued ? [QUEUED + queued] : []), ...former.map((f) => FORMER + f.key)];
      return [code, ...keys, ...others].join(" ");
    });
  while (lines.join("\n").length > MOST_BYTES) lines.pop();
  return lines.join("\n");
}

/** @param {string} text @returns {CopiedRoom[]} */
export const readCopy = (text) =>
  text.split("\n").flatMap((line) => {
    const [code, ...words] = line.split(" ");
    /** @param {string} mark */
    const marked = (mark) => words.filter((w) => w.startsWith(mark)).map((w) => w.slice(1));
    const [queued] = marked(QUEUED);
    const former = marked(FORMER).map((key) => ({ key }));
    return isCode(code) ? { code, keys: words.filter(isKey), queued, former } : [];
  });
