// `npm run build`: writes the page into the Python package.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { bundle, OUTPUT } from "./bundle.mjs";

const { files } = await bundle();
rmSync(OUTPUT, { recursive: true, force: true });
for (const [path, contents] of files) {
  mkdirSync(dirname(join(OUTPUT, path)), { recursive: true });
  writeFileSync(join(OUTPUT, path), contents);
}
