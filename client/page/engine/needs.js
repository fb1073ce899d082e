// Which house rules can be played together.

import { NEEDS, RULE_OPTIONS } from "../protocol/declared.js";

/** @import { Values } from "../protocol/types.js" */

/** A rule that is not given is at its default. @param {Values} rules @param {string} name */
const valueOf = (rules, name) =>
  rules[name] ?? RULE_OPTIONS.find((option) => option.name === name)?.default;

/** The values that other rules must have for these to be played. @param {Values} rules @returns {Values} */
export const neededBy = (rules) =>
  Object.assign(
    {},
    ...Object.keys(NEEDS)
      .filter((name) => valueOf(rules, name) !== valueOf({}, name))
      .map((name) => NEEDS[name]),
  );

/** Whether a room would take this mix of rules. @param {Values} rules */
export const isPlayable = (rules) =>
  Object.entries(neededBy(rules)).every(([name, needed]) => valueOf(rules, name) === needed);
