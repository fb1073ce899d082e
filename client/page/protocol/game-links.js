// Reading and making links to a game against Walter, such as ?play=times-tables.battle-limit-10.
//
// All of it is one field, so that a mistyped rule can be told from what a chat program appends. It
// has no character that such a program escapes, or takes for emphasis.

import { RULE_OPTIONS } from "./declared.js";
import { gameOf, GAMES, houseRulesOf, neededBy, rulesOf } from "./games.js";
import { plain } from "./links.js";

/** @import { Option, Value, Values } from "./types.js" */
/** @typedef {{rules: Values, practice: boolean}} LinkedGame */
/** @typedef {LinkedGame | {wrongWord: string}} GameLink */

const LONGEST_WORD_SHOWN = 40;

/** @param {Value} name */
const spelled = (name) => String(name).replace(/_/g, "-");

/** @param {string} name @param {Value} value */
function wordFor(name, value) {
  if (typeof value === "boolean") return spelled(value ? name : `no-${name}`);
  return spelled(`${name}-${value}`);
}

/** @param {LinkedGame} linked */
export function gameQuery({ rules, practice }) {
  const game = gameOf(rules);
  const changes = {
    ...houseRulesOf(rules),
    ...(practice !== GAMES[game].practice && { practice }),
  };
  const words = Object.entries(changes).map(([name, value]) => wordFor(name, value));
  return `?play=${[spelled(game), ...words].join(".")}`;
}

/** The value that a word gives this rule, if it gives one. @param {Option} option @param {string} word */
function valueIn({ name, kind, choices, minimum, maximum }, word) {
  const number = Number(word.match(/\d+$/)?.[0]);
  const isInRange = number >= Number(minimum) && number <= Number(maximum);
  /** @type {Value[]} */
  const values = kind === "flag" ? [true, false] : kind === "choice" ? choices : [number];
  if (kind === "number" && !isInRange) return undefined;
  return values.find((value) => wordFor(name, value) === word);
}

const PRACTICE = /^(no-)?practice$/;

/** @param {string} word */
const optionOf = (word) => RULE_OPTIONS.find((each) => valueIn(each, word) !== undefined);

/** @param {string} word */
const isRule = (word) => Boolean(optionOf(word)) || PRACTICE.test(word);

/** @param {string} word */
const wrong = (word) => ({ wrongWord: word.slice(0, LONGEST_WORD_SHOWN) });

/** @param {string[]} words @returns {GameLink} */
function gameIn([first, ...words]) {
  const game = Object.keys(GAMES).find((name) => spelled(name) === first);
  if (!game) return wrong(first);
  const linked = { rules: rulesOf(game), practice: GAMES[game].practice };
  for (const word of words) {
    const option = optionOf(word);
    if (option) linked.rules[option.name] = valueIn(option, word) ?? null;
    else if (PRACTICE.test(word)) linked.practice = word === "practice";
    else return wrong(word);
    const needs = Object.entries(neededBy(linked.rules));
    if (needs.some(([name, value]) => linked.rules[name] !== value)) return wrong(word);
  }
  return linked;
}

/** The game that a link names, or the word that is wrong with it. Null if it is no such link.
 * @param {string} link @returns {GameLink | null} */
export function readGameLink(link) {
  const [, query = ""] = plain(link).match(/\?([^#\s]+)/) ?? [];
  const fields = new URLSearchParams(query.replace(/%3D/gi, "=").replace(/&amp;/gi, "&"));
  const tidied = [...fields].map((field) =>
    field.map((text) => spelled(plain(text).toLowerCase()).replace(/\p{Pd}/gu, "-")),
  );
  const named = tidied.find(([name]) => name === "play")?.[1].trim();
  if (named === undefined) return null;
  // Written as a field of its own, a rule would otherwise be passed over in silence.
  const known = ["practice", ...RULE_OPTIONS.map(({ name }) => spelled(name))];
  const stray = tidied.find(([name]) => known.includes(name));
  if (stray) return wrong(stray.join("="));
  const [words = named] = named.match(/^[a-z\d]+([.,-][a-z\d]+)*/) ?? [];
  // What follows is the sentence that the link came in, but for rules that it begins with.
  const rest = named.slice(words.length).match(/[a-z\d-]+/g) ?? [];
  const rules = rest.slice(
    0,
    [...rest, ""].findIndex((word) => !isRule(word)),
  );
  return gameIn([...words.split(/[.,]/), ...rules]);
}
