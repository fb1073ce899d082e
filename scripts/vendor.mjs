// Copies the page's libraries and font from node_modules, at the versions in package.json.

import { copyFileSync, mkdirSync } from "node:fs";

const VENDOR = "client/wartable_client/web/vendor";

const PACKAGES = {
  uqr: { "dist/index.mjs": "index.js", "dist/index.d.ts": "index.d.ts", LICENSE: "LICENSE.txt" },
  "js-sha256": {
    "build/sha256.min.mjs": "index.js",
    "index.d.ts": "index.d.ts",
    "LICENSE.txt": "LICENSE.txt",
  },
  "@fontsource/fredoka": {
    "files/fredoka-latin-600-normal.woff2": "fredoka-600.woff2",
    LICENSE: "LICENSE.txt",
  },
};

for (const [name, files] of Object.entries(PACKAGES)) {
  const folder = `${VENDOR}/${name.split("/").at(-1)}`;
  mkdirSync(folder, { recursive: true });
  for (const [from, to] of Object.entries(files)) {
    copyFileSync(`node_modules/${name}/${from}`, `${folder}/${to}`);
  }
}
