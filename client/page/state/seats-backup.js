// Safari erases a page's storage after a week without a visit, but leaves a cookie that the server
// has set. So the keys are kept in both.

import { effect } from "@preact/signals";

import { keptRooms, savedRoom, saveRoom } from "../device/saved-seats.js";
import { listedTournaments, savedTournament, saveTournament } from "../device/saved-tournaments.js";
import { readCopy, writeCopy } from "../device/seats-copy.js";
import { load, store } from "../device/storage.js";
import { fetchSeatsCopy, putSeatsCopy } from "../net/api.js";

// While this is in storage, nothing has been erased, and a seat that is missing was given up.
const RESTORED = "seats-restored";
// Old tournaments must leave room for the seats.
const TOURNAMENTS_COPIED = 8;

const copy = () => writeCopy(keptRooms(), listedTournaments(TOURNAMENTS_COPIED));

/** @type {Promise<boolean> | null} */
let restoring = null;
let writing = Promise.resolve();
/** @type {string | null} What this tab last sent. */
let written = null;

/** Brings back what storage has lost. @returns {Promise<boolean>} False if the copy can't be read. */
export async function restoreSeats() {
  if (load(RESTORED)) return true;
  restoring ??= fetchSeatsCopy()
    .then(merge, () => false)
    .finally(() => (restoring = null));
  return restoring;
}

/** @param {string} text */
function merge(text) {
  for (const copied of readCopy(text).reverse()) {
    if ("organiserKey" in copied) {
      if (!savedTournament(copied.code)?.organiserKey)
        saveTournament(copied.code, { ...copied, isListed: true });
      continue;
    }
    const { code, keys, queued, former } = copied;
    const saved = savedRoom(code);
    saveRoom(code, {
      keys: [...new Set([...keys, ...(saved?.keys ?? [])])],
      queued: saved?.queued ?? queued,
      former: saved?.former?.length ? saved.former : former,
    });
  }
  store(RESTORED, true);
  if (!text) written = "";
  return true;
}

async function write() {
  // An empty storage must never overwrite the copy.
  if (!(await restoreSeats())) return;
  const text = copy();
  if (text === written) return;
  written = text;
  // The seats are safe in storage meanwhile, and the next change or visit tries again.
  await putSeatsCopy(text).catch(() => (written = null));
}

/** Writes at each visit too, which renews the cookie. */
export function keepSeatsBackedUp() {
  if (!copy()) written = "";
  effect(() => {
    copy();
    writing = writing.then(write);
  });
}
