// Compiles a language's ICU messages to functions, so that the page needs no parser.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

import MessageFormat from "@messageformat/core";
import compileModule from "@messageformat/core/compile-module.js";

import { withCardDigits } from "../../client/page/words/digits.js";

const FOLDER = new URL("../../client/page/messages/", import.meta.url);
/** A language is one catalogue, named by its tag. */
export const LANGUAGES = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".json"))
  .map((file) => basename(file, ".json"))
  .sort();

/** @param {string} language */
export const catalogueFile = (language) => new URL(`${language}.json`, FOLDER);

/** @param {string} language @returns {Record<string, string>} */
export const readMessages = (language) => JSON.parse(readFileSync(catalogueFile(language), "utf8"));

/** One message a line, sorted by id, so that two people's changes seldom meet.
 * @param {Record<string, string>} messages */
export const catalogueText = (messages) =>
  `${JSON.stringify(messages, Object.keys(messages).sort(), 2)}\n`;

/** What is not translated yet is in English. @param {string} language */
export function messagesOf(language) {
  const own = readMessages(language);
  const entries = Object.entries(readMessages("en")).map(([id, text]) => [id, own[id] ?? text]);
  return Object.fromEntries(entries);
}

/** @param {string} language */
export const formatterFor = (language) => new MessageFormat(withCardDigits(language));

/** The source of a module whose default export is the catalogue.
 * @param {string} language @param {Record<string, string>} messages */
export const catalogueModule = (language, messages) =>
  compileModule(formatterFor(language), messages);
