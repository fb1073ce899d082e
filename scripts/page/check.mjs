// Fails if the built page is stale.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { bundle, filesIn, OUTPUT } from "./bundle.mjs";

const { files } = await bundle();
const written = filesIn(OUTPUT);
const isFresh =
  written.length === files.size &&
  written.every((path) => files.get(path)?.equals(readFileSync(join(OUTPUT, path))));

if (!isFresh) console.error(`${OUTPUT} is stale. Run: npm run build`);
process.exitCode = isFresh ? 0 : 1;
