// Compiles a language's ICU messages to functions, so that the page needs no parser.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

import MessageFormat from "@messageformat/core";
import compileModule from "@messageformat/core/compile-module.js";

const FOLDER = new URL("../../client/page/messages/", import.meta.url);

/**
 * "tagline" in home.json has the id "home.tagline".
 * @param {string} language @returns {Record<string, string>}
 */
export function readMessages(language) {
  const folder = new URL(`${language}/`, FOLDER);
  const entries = readdirSync(folder)
    .sort()
    .flatMap((file) =>
      Object.entries(JSON.parse(readFileSync(new URL(file, folder), "utf8"))).map(([key, text]) => [
        `${basename(file, ".json")}.${key}`,
        text,
      ]),
    );
  return Object.fromEntries(entries);
}

/** The source of a module whose default export is the catalogue. @param {string} language */
export const catalogueModule = (language) =>
  compileModule(new MessageFormat(language), readMessages(language));
