// Part of `npm run format`: writes each catalogue with one message a line, sorted by id.

import { readFileSync, writeFileSync } from "node:fs";

import { repeatedKeys } from "./catalogue-faults.mjs";
import { catalogueFile, catalogueText, LANGUAGES } from "./messages.mjs";

for (const code of LANGUAGES) {
  const json = readFileSync(catalogueFile(code), "utf8");
  const [repeated] = repeatedKeys(json);
  if (repeated) throw new Error(`${code}: ${repeated} is there twice. Delete one of them.`);
  writeFileSync(catalogueFile(code), catalogueText(JSON.parse(json)));
}
