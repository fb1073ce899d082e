// Prints a catalogue in a made-up language with longer words, for tests to serve in place of English.
// It has no plain Latin letter, so any that is on show did not come from a catalogue.

import { parse } from "@messageformat/parser";

import { buildCatalogues, firstCatalogue } from "./languages.mjs";
import { readMessages } from "./messages.mjs";

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";
const LONGER_BY = 0.35;
// A short label grows the most in translation: "Share" is "Поділитися".
const SHORT_WORD = /^[a-z]{1,5}$/i;
const SHORT_LONGER_BY = 0.8;
// The page reads these, and nobody sees them.
const KEPT = ["language.direction", "names.gender"];

/** @param {string} word @param {number} growth */
function disguised(word, growth) {
  const letters = [...word].map((letter) => ACCENTED[PLAIN.indexOf(letter)]).join("");
  return letters + "é".repeat(Math.round(word.length * growth));
}

/** @param {ReturnType<typeof parse>} tokens @returns {{offset: number, text: string}[]} */
const wordings = (tokens) =>
  tokens.flatMap((token) =>
    token.type === "content"
      ? token.ctx
      : (token.cases ?? []).flatMap((one) => wordings(one.tokens)),
  );

/** @param {string} id @param {string} message */
function pseudo(id, message) {
  if (KEPT.includes(id)) return message;
  const growth = id === "cards.corner" ? 0 : SHORT_WORD.test(message) ? SHORT_LONGER_BY : LONGER_BY;
  return wordings(parse(message)).reduceRight(
    (whole, { offset, text }) =>
      whole.slice(0, offset) +
      text.replace(/[a-z]+/gi, (word) => disguised(word, growth)) +
      whole.slice(offset + text.length),
    message,
  );
}

const messages = Object.entries(readMessages("en")).map(([id, text]) => [id, pseudo(id, text)]);
const options = { bundle: true, charset: "utf8", write: false };
const whole = firstCatalogue("en", Object.fromEntries(messages), {});
const { outputFiles } = await buildCatalogues({ whole }, options);
process.stdout.write(outputFiles[0].text);
