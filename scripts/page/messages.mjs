// Compiles a language's ICU messages to functions, so that the page needs no parser.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

import MessageFormat from "@messageformat/core";
import compileModule from "@messageformat/core/compile-module.js";

import { withCardDigits } from "../../client/page/words/digits.js";

export const FOLDER = new URL("../../client/page/messages/", import.meta.url);
/** A language is a folder, named by its tag. */
export const LANGUAGES = readdirSync(FOLDER, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name)
  .sort();

/**
 * "tagline" in home.json has the id "home.tagline".
 * @param {string} language @returns {Record<string, string>}
 */
export function readMessages(language) {
  const folder = new URL(`${language}/`, FOLDER);
  const entries = readdirSync(folder)
    .filter((file) => file.endsWith(".json"))
    .sort()
    .flatMap((file) =>
      Object.entries(JSON.parse(readFileSync(new URL(file, folder), "utf8"))).map(([key, text]) => [
        `${basename(file, ".json")}.${key}`,
        text,
      ]),
    );
  return Object.fromEntries(entries);
}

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
