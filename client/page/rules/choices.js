// The choices of game, house rules and speed, and their words.

import { NO_EFFECT_WITH, PRESETS, RULE_OPTIONS, SETTING_OPTIONS } from "../protocol/declared.js";
import { defaultsOf, gameOf, GAMES, houseRulesOf, practiceBetween } from "../protocol/games.js";
import { duration } from "../words/phrases.js";
import { hasMessage, numeral, t } from "../words/t.js";

/** @import { Rules } from "../engine/types.js" */
/** @import { Choices, Option, Value, Values } from "../protocol/types.js" */

export const SPEEDS = { slow: 2000, steady: 1000, fast: PRESETS.speed.settings.pace_ms, zoom: 50 };

/** @param {Choices} choices */
export const withDefaults = ({ rules, settings }) => ({
  rules: { ...defaultsOf(RULE_OPTIONS), ...rules },
  settings: { ...defaultsOf(SETTING_OPTIONS), ...settings },
});

/** What to ask for, to change these rules. @param {Values} rules @param {Values} before */
export const changesFor = (rules, before) => ({
  rules,
  settings: practiceBetween(before, { ...before, ...rules }),
});

/** A game that is one rule has that rule's name. @param {string} game */
export function gameName(game) {
  const { compare, lowest_wins } = GAMES[game].rules;
  if (compare !== "card") return t(`options.compare.${compare}`);
  return lowest_wins ? t("options.lowest_wins") : t(`rules.${game}`);
}

/** @param {Option} option */
export const isInSeconds = ({ name }) => name === "time_limit" || name.endsWith("_s");

/** @param {Option} option @param {Value} value */
export function valueLabel(option, value) {
  if (value === null) return t("common.none");
  if (typeof value === "boolean") return value ? t("common.yes") : t("common.no");
  if (typeof value === "number") return isInSeconds(option) ? duration(value) : numeral(value);
  const id = `options.${option.name}.${value}`;
  return hasMessage(id) ? t(id) : value;
}

/** Whether a rule changes anything, given the others. @param {Values} rules @param {string} name */
export const appliesTo = (rules, name) =>
  Object.entries(NO_EFFECT_WITH[name] ?? {}).every(([other, value]) => rules[other] !== value);

/** The yes-or-no rules that are on, and change something. @param {Values} rules */
export const switchedOn = (rules) =>
  RULE_OPTIONS.map(({ name }) => name).filter(
    (name) => rules[name] === true && appliesTo(rules, name),
  );

/** The rules as a message's values, so that its words can `select` by any of them.
 * @param {Values} rules @returns {Record<string, string>} */
export const selectors = (rules) =>
  Object.fromEntries(
    RULE_OPTIONS.map((option) => [option.name, String(rules[option.name] ?? option.default)]),
  );

/** A room's rules have been checked against their declarations. @param {Values} rules */
export const forEngine = (rules) => /** @type {Rules} */ (/** @type {unknown} */ (rules));

/** A few words for each of these rules. @param {Values} rules */
export const inWords = (rules) =>
  RULE_OPTIONS.filter(({ name }) => name in rules).map((option) => {
    const [label, value] = [t(`options.${option.name}`), rules[option.name]];
    if (value === true) return label;
    return t("rules.labelledValue", { label, value: valueLabel(option, value) });
  });

/** The same, for the house rules that change something. @param {Values} rules */
export function extrasOf(rules) {
  const extras = Object.entries(houseRulesOf(rules)).filter(([name]) => appliesTo(rules, name));
  return inWords(Object.fromEntries(extras));
}

/** @param {Values} rules */
export const describeRules = (rules) =>
  `${t(`rules.${gameOf(rules)}.about`)} ${extrasOf(rules).join(" · ")}`.trim();
