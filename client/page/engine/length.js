// About how long a game takes, for when there is no server to ask.

import { MIN_SEATS, NO_EFFECT_WITH, RULE_OPTIONS } from "../protocol/declared.js";
import { MEDIANS, TABULATED_RULES } from "./length-table.js";

/** @import { Values } from "../protocol/types.js" */

/** A rule that is not given, or that changes nothing, is at its default.
 * @param {Values} rules @param {string} name */
function inEffect(rules, name) {
  const usual = RULE_OPTIONS.find((option) => option.name === name)?.default;
  const undoers = Object.entries(NO_EFFECT_WITH[name] ?? {});
  return undoers.some(([other, value]) => rules[other] === value) ? usual : (rules[name] ?? usual);
}

/** As `api/length` answers. @param {Values} rules A mix that can be played. @param {number} players */
export function typicalLength(rules, players) {
  const row = MEDIANS[TABULATED_RULES.map((name) => inEffect(rules, name)).join()];
  const [unlimited, steps, firstOut] = row[players - MIN_SEATS];
  const battles = Math.min(unlimited, Number(rules.battle_limit ?? Infinity));
  return {
    battles,
    steps: Math.round((steps * battles) / unlimited),
    first_out: firstOut < battles ? firstOut : null,
  };
}
