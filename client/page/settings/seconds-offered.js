// The times from which a rule or setting in seconds is chosen.

/** @import { Option, Value } from "../protocol/types.js" */

const USUAL_SECONDS = [10, 20, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600];

/** The usual times that it allows, and the one in force. @param {Option} option @param {Value} value */
export function secondsOffered({ minimum, maximum, optional }, value) {
  const usual = USUAL_SECONDS.filter((each) => each >= Number(minimum) && each <= Number(maximum));
  const offered = new Set([...(optional ? [null] : []), ...usual, value]);
  return [...offered].sort((a, b) => Number(a) - Number(b));
}
