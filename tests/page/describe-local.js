// Prints what test_local_rooms.py must know of a room on the device.

import { readdirSync } from "node:fs";

import { UNSUPPORTED } from "../../client/page/local/apply.js";

const folder = new URL("../../client/page/local/", import.meta.url);
const exports = {};
// The connection needs a browser.
for (const file of readdirSync(folder).filter((n) => n.endsWith(".js") && n !== "connection.js"))
  exports[file] = Object.keys(await import(new URL(file, folder)));
console.log(JSON.stringify({ unsupported: UNSUPPORTED, exports }));
