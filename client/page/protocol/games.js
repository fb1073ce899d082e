// The games of the gallery. Any rules are one of these games, and house rules on top of it.

import { NEEDS, PRESETS, RULE_OPTIONS } from "./declared.js";

/** @import { Option, Values } from "./types.js" */

/** @param {Option[]} options @returns {Values} */
export const defaultsOf = (options) => Object.fromEntries(options.map((o) => [o.name, o.default]));

const DEFAULT_RULES = defaultsOf(RULE_OPTIONS);

// These go with any game, so the page has them as a speed, two house rules and a button.
const VARIATIONS = ["speed", "one_card", "jokers", "party"];

/** Each with the rules that make it that game.
 * @type {Record<string, {rules: Values, practice: boolean, age: number | null}>} */
export const GAMES = Object.fromEntries(
  Object.entries(PRESETS)
    .filter(([name]) => !VARIATIONS.includes(name))
    .map(([name, { rules, settings, age }]) => [
      name,
      {
        rules: { mode: "classic", compare: "card", ...rules },
        practice: "practice" in settings,
        age,
      },
    ]),
);

/** @param {string} game @returns {Values} */
export const rulesOf = (game) => ({ ...DEFAULT_RULES, ...GAMES[game].rules });

/** Of the games that fit, the one that says most. @param {Values} rules */
export function gameOf(rules) {
  const all = { ...DEFAULT_RULES, ...rules };
  /** @param {string} game */
  const fit = (game) => {
    const own = Object.entries(GAMES[game].rules);
    return own.every(([name, value]) => all[name] === value) ? own.length : 0;
  };
  return Object.keys(GAMES).reduce((best, game) => (fit(game) > fit(best) ? game : best));
}

/** The rules that differ from the game's own. @param {Values} rules @returns {Values} */
export function houseRulesOf(rules) {
  const plain = rulesOf(gameOf(rules));
  const names = Object.keys(plain).filter((name) => name in rules && rules[name] !== plain[name]);
  return Object.fromEntries(names.map((name) => [name, rules[name]]));
}

/** The rules that cannot be otherwise, given the rest. @param {Values} rules @returns {Values} */
export function neededBy(rules) {
  const inForce = Object.keys(NEEDS).filter(
    (name) => name in rules && rules[name] !== DEFAULT_RULES[name],
  );
  return Object.assign({}, ...inForce.map((name) => NEEDS[name]));
}

/** Every rule of another game, with those of the house rules that it can take.
 * @param {Values} rules @param {string} game @returns {Values} */
export function switchedTo(rules, game) {
  const own = GAMES[game].rules;
  const next = { ...DEFAULT_RULES, ...houseRulesOf(rules), ...own, ...neededBy(own) };
  // A house rule may make it another game, as ten minutes on the clock make Classic Bedtime.
  for (let other = gameOf(next); other !== game; other = gameOf(next))
    for (const name in GAMES[other].rules) next[name] = rulesOf(game)[name];
  return next;
}

/** Practice comes with the maths games and goes with them. Otherwise it stays as it was chosen.
 * @param {Values} before @param {Values} after @returns {Values} */
export function practiceBetween(before, after) {
  const [was, practice] = [before, after].map((rules) => GAMES[gameOf(rules)].practice);
  return was === practice ? {} : { practice };
}
