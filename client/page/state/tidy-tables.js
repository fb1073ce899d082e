// Keeps old tables with Walter from piling up.

import { foldedTables, foldSpentTables, noteFoldedKnown } from "../device/folded-tables.js";
import { codeOf } from "../net/connection.js";
import { connectToServer } from "../net/socket.js";

let hasAsked = false;

export function tidyTables() {
  foldSpentTables();
  const tables = Object.entries(foldedTables());
  if (hasAsked || !tables.length) return;
  hasAsked = true;
  const connection = connectToServer({
    code: () => tables[0][0],
    async onOpen() {
      for (const [room, { key, unknownSinceMs }] of tables) {
        const refusal = await connection.request({ type: "peek", room, key }).catch(codeOf);
        if (refusal && refusal !== "seat_gone") break;
        noteFoldedKnown(room, !refusal);
        // The oldest expire first, so the rest are still there.
        if (!refusal && unknownSinceMs === undefined) break;
      }
      connection.close();
    },
    onDrop: () => setTimeout(() => connection.close()),
    onMessage() {},
  });
}
