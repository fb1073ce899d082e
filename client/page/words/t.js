// Every word of the page comes through `t`, from the ICU messages in messages/.

import { signal } from "@preact/signals";

import { withCardDigits } from "./digits.js";

/** @typedef {Record<string, (values: Record<string, unknown>) => string>} Catalogue */
/** @typedef {Record<string, string | number | boolean | readonly string[]>} Values */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufefc]/;
const ALL_RIGHT_TO_LEFT = /^[\u0590-\u08ff ]*$/;
const PEOPLE = ["name", "names", "newcomer"];
const TWO_WORDS = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/;

const current = signal({ language: "en", catalogue: /** @type {Catalogue} */ ({}) });

/** Whatever was drawn with `t` is drawn again. @param {string} language @param {Catalogue} catalogue */
export function setLanguage(language, catalogue) {
  current.value = { language, catalogue };
}

/** More of the same language, which nothing has drawn yet. @param {Catalogue} messages */
export function addMessages(messages) {
  Object.assign(current.peek().catalogue, messages);
}

export const language = () => current.value.language;

/** @param {string} id */
export const hasMessage = (id) => Object.hasOwn(current.value.catalogue, id);

/** Keeps text that runs the other way from reordering the sentence around it. @param {string} text */
function isolated(text) {
  const runsOtherWay =
    t("language.direction") === "rtl" ? !ALL_RIGHT_TO_LEFT.test(text) : RIGHT_TO_LEFT.test(text);
  return runsOtherWay ? `\u2068${text}\u2069` : text;
}

/** @param {readonly string[]} items */
export const list = (items) => new Intl.ListFormat(language()).format(items.map(isolated));

/** @param {number} value */
export const numeral = (value) => value.toLocaleString(withCardDigits(language()));

/**
 * Every name is shown through this. "Walter" and given names, such as "Brave Fox 2", travel in
 * English and are shown in the page's language. Any other stays as it was typed.
 * @param {string} name @returns {string}
 */
export function shownName(name) {
  const [, unnumbered, number] = name.match(/^([^]*?)(?: (\d+))?$/) ?? [];
  const [, adjective = "", face = ""] = (unnumbered.match(TWO_WORDS) ?? []).map((word) =>
    word.toLowerCase(),
  );
  const [given, animal] = [`names.given.${adjective}`, `names.animal.${face}`];
  let shown;
  if (unnumbered === "Walter") shown = t("names.walter");
  // The server marks a person who types "Walter". Only the page knows his name in other scripts.
  else if (unnumbered.normalize("NFKC").toLowerCase() === t("names.walter").toLowerCase())
    return `${name} 🙂`;
  else if (hasMessage(given) && hasMessage(animal))
    shown = t(given, { animal: t(animal), gender: t("names.gender", { face }) });
  else return name;
  return number ? t("names.numbered", { shown, number }) : shown;
}

/** @param {string} key @param {Values[string]} value */
function formatted(key, value) {
  const show = PEOPLE.includes(key) ? shownName : String;
  // Any other string may be what a `select` chooses by, and must stay as it is.
  if (typeof value === "string")
    return show === shownName || RIGHT_TO_LEFT.test(value) ? isolated(show(value)) : value;
  return typeof value === "object" ? list(value.map(show)) : value;
}

/**
 * @param {string} id
 * @param {Values} [values] An array becomes a list, as in "Ada and Ben". Those in `PEOPLE` are names.
 * @returns {string}
 */
export function t(id, values = {}) {
  if (!hasMessage(id)) {
    console.error(`There is no message "${id}".`);
    return id;
  }
  const entries = Object.entries(values).map(([key, value]) => [key, formatted(key, value)]);
  return current.value.catalogue[id](Object.fromEntries(entries));
}
