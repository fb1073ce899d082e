// The text of the seats' second copy, which has to fit in a cookie.

import { isCode, isKey } from "../protocol/links.js";

/** @typedef {Pick<import("./saved-seats.js").SavedRoom, "code" | "keys" | "queued" | "former">} CopiedRoom */
/** @typedef {{code: string, organiserKey?: string, isClass?: boolean}} Organised */

const MOST_BYTES = 2048;
const QUEUED = "?";
const FORMER = "!";
const CLASS = "*";
const TOURNAMENT = "+";

/** A line for each room, as many as fit: its code, then its keys. An organiser's keys come first,
 * since nobody can give them back. @param {CopiedRoom[]} rooms @param {Organised[]} [organised] */
export function writeCopy(rooms, organised = []) {
  const lines = rooms
    .filter(({ code }) => isCode(code))
    .map(({ code, keys, queued, former = [] }) => {
      const others = [...(queued ? [QUEUED + queued] : []), ...former.map((f) => FORMER + f.key)];
      return [code, ...keys, ...others].join(" ");
    });
  lines.unshift(
    ...organised.flatMap(({ code, organiserKey, isClass }) =>
      organiserKey ? `${code} ${isClass ? CLASS : TOURNAMENT}${organiserKey}` : [],
    ),
  );
  while (lines.join("\n").length > MOST_BYTES) lines.pop();
  return lines.join("\n");
}

/** @param {string} text @returns {(CopiedRoom | Required<Organised>)[]} */
export const readCopy = (text) =>
  text.split("\n").flatMap(
    /** @returns {CopiedRoom | Required<Organised> | []} */ (line) => {
      const [code, ...words] = line.split(" ");
      /** @param {string} mark */
      const marked = (mark) => words.filter((w) => w.startsWith(mark)).map((w) => w.slice(1));
      const [organiserKey] = [...marked(CLASS), ...marked(TOURNAMENT)];
      if (isCode(code) && organiserKey)
        return { code, organiserKey, isClass: line.includes(CLASS) };
      const [queued] = marked(QUEUED);
      const former = marked(FORMER).map((key) => ({ key }));
      return isCode(code) ? { code, keys: words.filter(isKey), queued, former } : [];
    },
  );
