// What can be wrong with one message, or with its translation.

import { parse } from "@messageformat/parser";

import { formatterFor } from "./messages.mjs";

// A form that only millions take, such as French "many", may be left to "other".
const COUNTS = [...Array(1001).keys()];
/** Messages that are three cards' worth of beats, or `down` of them. */
const BEATS = ["cards.logo", "cards.beats"];

/** @param {string} language @param {"cardinal" | "ordinal"} type */
function pluralForms(language, type) {
  const rules = new Intl.PluralRules(language, { type });
  const needed = new Set(COUNTS.map((count) => rules.select(count)));
  return { needed: [...needed], all: rules.resolvedOptions().pluralCategories };
}

/** Each placeholder, however deep, with `#` as the number that it stands for.
 * @param {ReturnType<typeof parse>} tokens @param {string} [counted] @returns {any[]} */
const placeholders = (tokens, counted) =>
  tokens.flatMap((token) => {
    if (token.type === "content") return [];
    if (token.type === "octothorpe") return [{ type: "function", arg: counted }];
    const inner = token.type === "select" ? counted : token.arg;
    return [token, ...(token.cases ?? []).flatMap((one) => placeholders(one.tokens, inner))];
  });

/** @param {any} choice A plural or a select. @returns {string[]} */
const keysOf = (choice) => choice.cases.map(({ key }) => key);

/** Such as "=2 {higher} other {highest}", which counts nothing aloud. @param {any} plural */
const isByExactNumber = (plural) =>
  plural.cases.length > 1 &&
  plural.cases.every(
    ({ key, tokens }) =>
      /^=|^other$/.test(key) && !tokens.some(({ type }) => type === "octothorpe"),
  );

/** @param {string} language @param {string} id @param {string} text */
function beatFaults(language, id, text) {
  const format = formatterFor(language).compile(text);
  return (id === "cards.logo" ? [3] : [1, 2, 3])
    .filter((down) => format({ down }).split(" ").length !== down)
    .map((down) => `needs ${down} beats, with a space between each two`);
}

/** @param {any[]} own @param {any[]} english */
function placeholderFaults(own, english) {
  const known = new Set(english.map(({ arg }) => arg));
  const faults = own
    .filter(({ arg }) => !known.has(arg))
    .map(({ arg }) => `has {${arg}}, which the page does not supply`);
  for (const original of english) {
    const same = own.filter(({ arg }) => arg === original.arg);
    // A language may have no use for a choice that only serves English grammar.
    const isGrammar = original.cases && (original.type !== "select" || original.cases.length === 1);
    if (!isGrammar && !same.some(({ type }) => type !== "select" || original.type === "select"))
      faults.push(`lacks {${original.arg}}`);
    if (original.type === "function" && same.length && !same.some(isNumber))
      faults.push(`must write {${original.arg}} as a number`);
    if (original.type !== "select" || isGrammar) continue;
    for (const choice of same.filter(({ type }) => type === "select")) {
      const lost = keysOf(original).filter((key) => !keysOf(choice).includes(key));
      if (lost.length) faults.push(`lacks the case ${lost.join(", ")} of {${original.arg}}`);
    }
  }
  return faults;
}

/** @param {{type: string}} placeholder */
const isNumber = ({ type }) => ["function", "plural", "selectordinal"].includes(type);

/**
 * @param {string} language @param {string} id @param {unknown} text
 * @param {string} english The same message, which says what the page supplies.
 * @returns {string[]}
 */
export function messageFaults(language, id, text, english) {
  if (typeof text !== "string" || !text.trim()) return ["is empty, or is not text"];
  const forms = {
    plural: pluralForms(language, "cardinal"),
    selectordinal: pluralForms(language, "ordinal"),
  };
  let own;
  try {
    own = placeholders(
      parse(text, { cardinal: forms.plural.all, ordinal: forms.selectordinal.all }),
    );
    formatterFor(language).compile(text);
  } catch (error) {
    return [`is malformed: ${error.message.split("\n")[0]}`];
  }
  const faults = placeholderFaults(own, placeholders(parse(english)));
  for (const choice of own.filter(({ type }) => type in forms)) {
    const lost = forms[choice.type].needed.filter((form) => !keysOf(choice).includes(form));
    if (lost.length && !isByExactNumber(choice))
      faults.push(`lacks the plural form ${lost.join(", ")} of {${choice.arg}}`);
  }
  // The parser lets a stray closing brace through as text.
  if (text.split("{").length !== text.split("}").length) faults.push("has a stray brace");
  if (/[<>]/.test(text)) faults.push("has markup");
  if (BEATS.includes(id)) faults.push(...beatFaults(language, id, text));
  if (id === "language.direction" && !["ltr", "rtl"].includes(text))
    faults.push("must be ltr or rtl");
  return [...new Set(faults)];
}
