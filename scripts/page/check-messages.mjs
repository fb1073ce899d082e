// `npm run messages`: fails on a missing, unused or malformed message in any language.

import { readFileSync } from "node:fs";

import { filesIn, SOURCE } from "./bundle.mjs";
import { catalogueFaults, layoutFaults, usageFaults } from "./catalogue-faults.mjs";
import { catalogueFile, LANGUAGES, readMessages } from "./messages.mjs";

// These pick messages too.
const OTHER_SOURCES = ["scripts/page/languages.mjs", "server/wartable_server/site/preview.py"];
const REASONS = "protocol/wartable_protocol/errors.py";

/** @param {string | URL} path */
const read = (path) => readFileSync(path, "utf8");
const files = filesIn(SOURCE).map((path) => `${SOURCE}/${path}`);
const sources = [...files.filter((path) => /\.(jsx?|ts|html)$/.test(path)), ...OTHER_SOURCES];
const source = [...sources.map(read), read(REASONS).toLowerCase()].join("\n");
const english = readMessages("en");

const faults = [
  ...usageFaults(english, source).map((fault) => `en: ${fault}`),
  ...LANGUAGES.flatMap((code) =>
    [
      ...catalogueFaults(code, readMessages(code), english),
      ...layoutFaults(read(catalogueFile(code))),
    ].map((fault) => `${code}: ${fault}`),
  ),
];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
