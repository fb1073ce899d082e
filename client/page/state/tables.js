// Keeps "Your tables" true without entering any of them.

import { signal } from "@preact/signals";

import {
  describeRoom,
  formerKeys,
  isUnknown,
  keptRooms,
  noteKnown,
  retireKey,
  saveKey,
  saveQueuedKey,
} from "../device/saved-seats.js";
import { isParting, isTooNew, Refusal } from "../net/connection.js";
import { connectToServer } from "../net/socket.js";
import { isCode } from "../protocol/links.js";

/** @import { SavedRoom } from "../device/saved-seats.js" */

const MOST_ASKED_ABOUT = 20;

/** The names of those who were at each table when it was last asked, by its code. */
export const whoIsThere = signal(/** @type {Record<string, string[]>} */ ({}));

/** Whether this device was waiting at the door of each, by its code. */
export const doorsWaitedAt = signal(/** @type {Record<string, boolean>} */ ({}));

/** The codes of the tables that are too new for the server that last answered. */
export const tablesInUpgrade = signal(/** @type {string[]} */ ([]));

/** @param {string} code @param {boolean} isInUpgrade */
function noteUpgrade(code, isInUpgrade) {
  const others = tablesInUpgrade.peek().filter((other) => other !== code);
  tablesInUpgrade.value = isInUpgrade ? [...others, code] : others;
}

/** The likeliest that are on the server, and as many that may come back. */
function tablesToAskAbout() {
  const rooms = keptRooms().filter(({ code }) => isCode(code));
  const isDoubtful = (/** @type {SavedRoom} */ room) =>
    isUnknown(room) || !(room.keys.length || room.queued);
  return [rooms.filter((room) => !isDoubtful(room)), rooms.filter(isDoubtful)].flatMap((some) =>
    some.slice(0, MOST_ASKED_ABOUT),
  );
}

/** Asks the server about each. It asks again only during an upgrade.
 * @returns {() => void} Stops it. */
export function refreshTables() {
  const tables = tablesToAskAbout();
  whoIsThere.value = {};
  tablesInUpgrade.value = [];
  if (!tables.length) return () => {};
  /** @type {number | null} The seat in the last answer. */
  let seatHeard = null;

  /** @param {SavedRoom} table */
  async function askAbout({ code: room, keys, queued }) {
    const former = formerKeys(room);
    /** @type {string[]} */
    const answers = [];
    for (const key of [...keys, ...(queued ? [queued] : []), ...former]) {
      try {
        await connection.request({ type: "peek", room, key });
        answers.push("known");
        if (former.includes(key)) (seatHeard === null ? saveQueuedKey : saveKey)(room, key);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "offline") noteUpgrade(room, isTooNew(error));
        if (isParting(error)) retireKey(room, key);
        answers.push(error.code);
      }
    }
    // Any other refusal says nothing of the table.
    if (answers.includes("known")) noteKnown(room, true);
    else if (answers.every((answer) => answer === "seat_gone")) noteKnown(room, false);
  }

  const connection = connectToServer({
    code: () => tables[0].code,
    async onOpen() {
      for (const table of tables) await askAbout(table);
      if (tablesInUpgrade.peek().length) connection.redialLater?.();
      else connection.close();
    },
    // The list is shown as it was saved, which is no reason to keep dialling.
    onDrop: () => setTimeout(() => tablesInUpgrade.peek().length || connection.close()),
    onMessage(message) {
      if (message.type !== "peek") return;
      const { room, seat } = message;
      seatHeard = seat;
      noteUpgrade(room.code, false);
      const others = room.seats.filter((s) => s.connected && !s.walter && s.seat !== seat);
      whoIsThere.value = { ...whoIsThere.value, [room.code]: others.map(({ name }) => name) };
      const isAtDoor = room.queue.some(
        (w) => seat === null && w.face === message.face && !w.admitted,
      );
      doorsWaitedAt.value = { ...doorsWaitedAt.value, [room.code]: isAtDoor };
      describeRoom(room, { isVisit: false });
    },
  });
  return () => connection.close();
}
