// What can be wrong with a whole catalogue: messages that are missing, unused, repeated or out of order.

import { messageFaults } from "./message-faults.mjs";
import { catalogueText } from "./messages.mjs";

/** @typedef {Record<string, string>} Messages */

// An id with gaps, in JavaScript or in Python.
const TEMPLATE = /(?:`|\bf")([a-z]\w*\.[\w.]*(?:\$?\{[^}]*\}[\w.]*)+)[`"]/g;
const GAP = /\$?\{[^}]*\}/;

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
  const templates = Array.from(source.matchAll(TEMPLATE), ([, id]) =>
    RegExp(`^${id.split(GAP).join("(\\w+)").replaceAll(".", "\\.")}$`),
  );
  /** @param {string} id */
  const isBuilt = (id) =>
    templates.some((template) =>
      id
        .match(template)
        ?.slice(1)
        .every((word) => words.has(word)),
    );
  /** An id that is built may be built on: `${id}.about`. @param {string} id */
  const isUsed = (id) =>
    source.includes(`"${id}"`) ||
    source.includes(`{{${id}}}`) ||
    isBuilt(id) ||
    (isBuilt(id.replace(/\.about$/, "")) && source.includes("}.about`"));
  const asked = Array.from(source.matchAll(/\bt\(\s*"([^"]+)"/g), ([, id]) => id);
  return [
    ...[...new Set(asked)].filter((id) => !(id in english)).map((id) => `${id} is missing`),
    ...Object.keys(english)
      .filter((id) => !isUsed(id))
      .map((id) => `${id} is unused`),
  ];
}
