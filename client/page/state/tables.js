// Keeps "Your tables" true without entering any of them.

import { signal } from "@preact/signals";

import { describeRoom, retireKey, savedRooms } from "../device/saved-seats.js";
import { codeOf, isTooNew } from "../net/connection.js";
import { connectToServer } from "../net/socket.js";
import { isCode } from "../protocol/links.js";

const MOST_ASKED_ABOUT = 20;

/** The names of those who were at each table when it was last asked, by its code. */
export const whoIsThere = signal(/** @type {Record<string, string[]>} */ ({}));

/** The codes of the tables that are too new for the server that last answered. */
export const tablesInUpgrade = signal(/** @type {string[]} */ ([]));

/** @param {string} code @param {boolean} isInUpgrade */
function noteUpgrade(code, isInUpgrade) {
  const others = tablesInUpgrade.peek().filter((other) => other !== code);
  tablesInUpgrade.value = isInUpgrade ? [...others, code] : others;
}

/** The most recent that are on the server. */
const tablesToAskAbout = () =>
  savedRooms()
    .filter(({ code }) => isCode(code))
    .slice(0, MOST_ASKED_ABOUT);

/** Asks the server about each, and drops those that are gone. It asks again only during an upgrade.
 * @returns {() => void} Stops it. */
export function refreshTables() {
  const asked = tablesToAskAbout().flatMap(({ code, keys, queued }) =>
    [...keys, ...(queued ? [queued] : [])].map((key) => ({ room: code, key })),
  );
  whoIsThere.value = {};
  tablesInUpgrade.value = [];
  if (!asked.length) return () => {};
  const connection = connectToServer({
    code: () => asked[0].room,
    async onOpen() {
      for (const { room, key } of asked) {
        await connection.request({ type: "peek", room, key }).catch((error) => {
          if (codeOf(error) !== "offline") noteUpgrade(room, isTooNew(error));
          // Any other refusal says nothing of the table.
          if (codeOf(error) === "seat_gone") retireKey(room, key);
        });
      }
      if (tablesInUpgrade.peek().length) connection.redialLater?.();
      else connection.close();
    },
    // The list is shown as it was saved, which is no reason to keep dialling.
    onDrop: () => setTimeout(() => tablesInUpgrade.peek().length || connection.close()),
    onMessage(message) {
      if (message.type !== "peek") return;
      const { room, seat } = message;
      noteUpgrade(room.code, false);
      const others = room.seats.filter((s) => s.connected && !s.walter && s.seat !== seat);
      whoIsThere.value = { ...whoIsThere.value, [room.code]: others.map(({ name }) => name) };
      describeRoom(room, { isVisit: false });
    },
  });
  return () => connection.close();
}
