// The chosen rules in a line, and how long a game of them takes.

import { fetchInfo, fetchLength } from "../net/api.js";
import { words } from "../words.js";
import { button, element, fill } from "./dom.js";

/** @import { Info, Length, Option, Value, Values } from "../net/protocol.js" */

// A guess at how long people take over a step, used only for "about so many minutes".
const SECONDS_PER_TAP = 2.5;
const BIG_TABLE = 4;
const SUGGESTED_SHARE = 0.2;

/** @param {Option[]} options @returns {Values} */
export const defaultsOf = (options) =>
  Object.fromEntries(options.map((option) => [option.name, option.default]));

/** @param {Option} option */
export const isInSeconds = ({ name }) => name === "time_limit" || name.endsWith("_s");

/** @param {Option} option @param {Value} value */
export function valueLabel(option, value) {
  if (value === null) return words.settings.none;
  if (typeof value === "boolean") return value ? words.settings.on : words.settings.off;
  if (typeof value === "string") return words.settings.choices[value] ?? value;
  return isInSeconds(option) ? words.settings.duration(value) : String(value);
}

/** The preset that these rules are, preferring one that also names this pace.
 * @param {Info} info @param {Values} rules @param {Values} settings */
export function matchingPreset(info, rules, settings) {
  const matches = info.presets.filter(
    (preset) =>
      Object.entries({ ...defaultsOf(info.rules), ...preset.rules }).every(
        ([name, value]) => rules[name] === value,
      ) && Object.entries(preset.settings).every(([name, value]) => settings[name] === value),
  );
  return matches.find((preset) => Object.keys(preset.settings).length) ?? matches.at(0);
}

/** @param {Length} length @param {Values} rules @param {number} players @param {((rules: Values) => void) | null} change */
function lengthNotes({ battles, steps, first_out: firstOut }, rules, players, change) {
  const naturalS = steps * SECONDS_PER_TAP;
  const seconds = Math.min(naturalS, Number(rules.time_limit ?? Infinity));
  const estimate = words.settings.length(
    players,
    Math.ceil((battles * seconds) / naturalS),
    Math.ceil(seconds / 60),
  );
  const unlimited = rules.battle_limit === null && rules.time_limit === null;
  if (players < BIG_TABLE || !unlimited || !firstOut || firstOut * 3 > battles)
    return [element("p", "aside", estimate)];
  const limit = Math.ceil((battles * SUGGESTED_SHARE) / 10) * 10;
  return [
    element("p", "aside", `${estimate} ${words.settings.earlyOut(firstOut)}`),
    change &&
      button(words.settings.suggestLimit(limit), () => change({ battle_limit: limit }), {
        icon: "flag",
      }),
  ];
}

/** @param {Values} rules @param {Values} settings @param {number} seats @param {((rules: Values) => void) | null} change */
export function rulesSummary(rules, settings, seats, change) {
  const node = element("div", "stack rules-summary");
  const players = Math.max(2, seats);
  Promise.all([fetchInfo(), fetchLength(rules, players)]).then(
    ([info, length]) => {
      const preset = matchingPreset(info, rules, settings);
      const changed = info.rules.filter((option) => rules[option.name] !== option.default);
      const description =
        preset?.description ??
        changed
          .map((option) => `${option.label}: ${valueLabel(option, rules[option.name])}`)
          .join(" · ");
      fill(
        node,
        element("p", {}, element("b", {}, preset?.label ?? words.lobby.customRules), description),
        ...lengthNotes(length, rules, players, change),
      );
    },
    // "Reconnecting…" already says why, and nothing here is needed to play.
    () => {},
  );
  return node;
}
