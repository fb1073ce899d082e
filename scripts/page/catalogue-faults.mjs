// What can be wrong with a whole catalogue: messages that are missing, unused, repeated or out of order.

import { messageFaults } from "./message-faults.mjs";
import { catalogueText } from "./messages.mjs";
import { idsNamedIn } from "./named-ids.mjs";

/** @typedef {Record<string, string>} Messages */

/** @param {string} language @param {Messages} messages @param {Messages} english */
export function catalogueFaults(language, messages, english) {
  const missing = Object.keys(english).filter((id) => !(id in messages));
  return [
    ...missing.map((id) => `${id} is missing`),
    ...Object.entries(messages).flatMap(([id, text]) =>
      (id in english
        ? messageFaults(language, id, text, english[id])
        : ["is unused: English has no such message"]
      ).map((fault) => `${id} ${fault}`),
    ),
  ];
}

/** JSON keeps the last of two, and says nothing. @param {string} json A file with a message on each line. */
export function repeatedKeys(json) {
  const keys = Array.from(json.matchAll(/^\s*"([^"]+)":/gm), ([, key]) => key);
  return keys.filter((key, index) => keys.indexOf(key) !== index);
}

/** @param {string} json A catalogue's file. */
export function layoutFaults(json) {
  const repeated = repeatedKeys(json).map((id) => `${id} is there twice`);
  if (repeated.length || json === catalogueText(JSON.parse(json))) return repeated;
  return ["is not one message a line, sorted by id. Run: npm run format"];
}

/**
 * A message is used if the source names it, or builds its id as in `seat.${state}` and has each
 * word that would fill the gap.
 * @param {Messages} english @param {string} source All of it, with what the server declares.
 */
export function usageFaults(english, source) {
  const words = new Set(source.match(/\w+/g));
  const used = new Set(idsNamedIn(source, Object.keys(english), (word) => words.has(word)));
  const asked = Array.from(source.matchAll(/\bt\(\s*"([^"]+)"/g), ([, id]) => id);
  return [
    ...[...new Set(asked)].filter((id) => !(id in english)).map((id) => `${id} is missing`),
    ...Object.keys(english)
      .filter((id) => !used.has(id))
      .map((id) => `${id} is unused`),
  ];
}
