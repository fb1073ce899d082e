// Every word of the page comes through `t`, from the ICU messages in messages/.

import { signal } from "@preact/signals";

/** @typedef {Record<string, (values: Record<string, unknown>) => string>} Catalogue */
/** @typedef {Record<string, string | number | boolean | readonly string[]>} Values */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufefc]/;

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

/** @param {Values[string]} value */
function formatted(value) {
  if (typeof value === "string") return isolated(value);
  return typeof value === "object" ? list(value) : value;
}

/** @param {string} id @param {Values} [values] An array becomes a list, as in "Ada and Ben". */
export function t(id, values = {}) {
  if (!hasMessage(id)) {
    console.error(`There is no message "${id}".`);
    return id;
  }
  const entries = Object.entries(values).map(([name, value]) => [name, formatted(value)]);
  return current.value.catalogue[id](Object.fromEntries(entries));
}
