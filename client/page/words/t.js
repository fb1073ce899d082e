// Every word of the page comes through `t`, from the ICU messages in messages/.

import { signal } from "@preact/signals";

/** @typedef {Record<string, (values: Record<string, unknown>) => string>} Catalogue */
/** @typedef {Record<string, string | number | boolean | readonly string[]>} Values */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufefc]/;
const TWO_WORDS = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/;

const current = signal({ language: "en", catalogue: /** @type {Catalogue} */ ({}) });

/** Whatever was drawn with `t` is drawn again. @param {string} language @param {Catalogue} catalogue */
export function setLanguage(language, catalogue) {
  current.value = { language, catalogue };
}

export const language = () => current.value.language;

/** @param {string} id */
export const hasMessage = (id) => Object.hasOwn(current.value.catalogue, id);

/** Keeps a right-to-left name from reordering the sentence around it. @param {string} text */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** @param {readonly string[]} items */
export const list = (items) => new Intl.ListFormat(language()).format(items.map(isolated));

/** @param {number} value */
export const numeral = (value) => value.toLocaleString(language());

/**
 * Every name is shown through this. "Walter" and given names, such as "Brave Fox 2", travel in
 * English and are shown in the page's language. Any other stays as it was typed.
 * @param {string} name @returns {string}
 */
export function shownName(name) {
  const [, unnumbered, number] = name.match(/^(.*?)(?: (\d+))?$/s) ?? [];
  const [, adjective = "", face = ""] = (unnumbered.match(TWO_WORDS) ?? []).map((word) =>
    word.toLowerCase(),
  );
  const [given, animal] = [`names.given.${adjective}`, `names.animal.${face}`];
  let shown;
  if (unnumbered === "Walter") shown = t("names.walter");
  else if (hasMessage(given) && hasMessage(animal))
    shown = t(given, { animal: t(animal), gender: t("names.gender", { face }) });
  else return name;
  return number ? t("names.numbered", { shown, number }) : shown;
}

/** @param {string} key @param {Values[string]} value */
function formatted(key, value) {
  const show = key === "name" || key === "names" ? shownName : String;
  if (typeof value === "string") return isolated(show(value));
  return typeof value === "object" ? list(value.map(show)) : value;
}

/**
 * @param {string} id
 * @param {Values} [values] An array becomes a list, as in "Ada and Ben". `name` and `names` are people's.
 */
export function t(id, values = {}) {
  if (!hasMessage(id)) {
    console.error(`There is no message "${id}".`);
    return id;
  }
  const entries = Object.entries(values).map(([key, value]) => [key, formatted(key, value)]);
  return current.value.catalogue[id](Object.fromEntries(entries));
}
