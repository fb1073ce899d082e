// The keys to this device's seats. Every later release must go on reading format 1:
// tests/browser/fixtures/storage-format-1.json holds a sample.

import { signal } from "@preact/signals";

import { wallClockMs } from "./clock.js";
import { randomToken } from "./random.js";
import { LOCAL_ROOM_PREFIX } from "../protocol/links.js";
import { scoreOf } from "../protocol/views.js";
import { load, store, storedNames } from "./storage.js";

/** @import { Room, Seat } from "../protocol/types.js" */

/**
 * @typedef {Pick<Seat, "seat" | "name" | "face" | "wins" | "walter">} SavedPerson
 *
 * @typedef {{key: string, name?: string}} FormerKey
 *
 * @typedef {object} SavedRoom
 * @property {1} format
 * @property {string} code
 * @property {string[]} keys One for each seat played on this device.
 * @property {string} [queued] The key that holds a place in the next game.
 * @property {FormerKey[]} [former] Keys whose seats were left or taken away. They find the score again, and the owner can bring their seats back.
 * @property {number} [unknownSinceMs] Since when the server has known none of its keys. It may only have the wrong store, so they are kept.
 * @property {string[]} names Everyone at the table, to know the game by.
 * @property {SavedPerson[]} [people] The same, with faces and score. The first release kept none.
 * @property {Room["phase"]} phase
 * @property {number} rank Higher is more recent. A count, because clocks can be wrong.
 */

const FORMAT = 1;
// An entry for each room, so that tabs in different rooms never overwrite each other.
const PREFIX = "room.";
const FORMER_KEYS_KEPT = 8;
const UNKNOWN_IS_LISTED_MS = 7 * 24 * 60 * 60 * 1000;

/** Counts this tab's writes, so that whatever read `savedRooms` reads it again. */
const writes = signal(0);

/** @param {string} code @returns {SavedRoom | null} */
export function savedRoom(code) {
  const saved = load(PREFIX + code);
  const lists = [saved?.keys, saved?.names, saved?.people ?? [], saved?.former ?? []];
  return saved?.format === FORMAT && lists.every(Array.isArray) ? saved : null;
}

const readRooms = () =>
  storedNames()
    .filter((name) => name.startsWith(PREFIX))
    .flatMap((name) => savedRoom(name.slice(PREFIX.length)) ?? [])
    .sort((a, b) => b.rank - a.rank);

/** Most recent first. */
export function savedRooms() {
  void writes.value;
  return readRooms();
}

/** @param {string} code @param {Partial<SavedRoom>} changes It becomes the most recent, unless they have a `rank`. */
export function saveRoom(code, changes) {
  if (load(PREFIX + code)?.format > FORMAT) return;
  const rank = (readRooms()[0]?.rank ?? 0) + 1;
  const blank = { format: FORMAT, code, keys: [], names: [], phase: "lobby" };
  const saved = { ...blank, ...savedRoom(code), rank, ...changes };
  store(PREFIX + code, hasPlace(saved) || saved.former?.length ? saved : null);
  rereadRooms();
}

/** Another tab may have changed them. */
export const rereadRooms = () => void (writes.value = writes.peek() + 1);

/** @param {Pick<SavedRoom, "keys" | "queued">} room */
const hasPlace = ({ keys, queued }) => Boolean(keys.length || queued);

/** @param {SavedRoom} room */
export const isUnknown = (room) => room.unknownSinceMs !== undefined;

/** Friends should hear that their table is missing, but not for ever. @param {SavedRoom} room */
const isWorthALine = ({ unknownSinceMs, people = [] }) =>
  unknownSinceMs === undefined ||
  (people.filter(({ walter }) => !walter).length > 1 &&
    Math.abs(wallClockMs() - unknownSinceMs) < UNKNOWN_IS_LISTED_MS);

/** @param {string} code @param {boolean} isKnown Whether the server knows one of its keys. */
export function noteKnown(code, isKnown) {
  const saved = savedRoom(code);
  if (saved && isUnknown(saved) === isKnown)
    saveRoom(code, { unknownSinceMs: isKnown ? undefined : wallClockMs(), rank: saved.rank });
}

/** Those on the first page. */
export const listedRooms = () => keptRooms().filter(hasPlace).filter(isWorthALine);

/** Those worth going back to, the likeliest first. Each game with Walter is a new room, so only the
 * last that ended is. */
export function keptRooms() {
  const doubt = (/** @type {SavedRoom} */ room) => (hasPlace(room) ? Number(isUnknown(room)) : 2);
  const rooms = savedRooms().sort((a, b) => doubt(a) - doubt(b));
  const spent = rooms.filter(
    ({ phase, people }) => phase === "over" && people?.filter((p) => !p.walter).length === 1,
  );
  const withWalterAlone = spent.filter(({ people }) => people?.some(({ walter }) => walter));
  return rooms.filter((room) => withWalterAlone.indexOf(room) < 1);
}

/** @param {string} code */
export const savedKeys = (code) => savedRoom(code)?.keys ?? [];

/** @param {string} code @param {string} key @returns {Required<Pick<SavedRoom, "keys" | "former">> & {queued?: string}} */
function keysBut(code, key) {
  const { keys = [], queued } = savedRoom(code) ?? {};
  return {
    keys: keys.filter((other) => other !== key),
    queued: queued === key ? undefined : queued,
    former: (savedRoom(code)?.former ?? []).filter((other) => other.key !== key),
  };
}

/** @param {string} code @param {string} key */
export function saveKey(code, key) {
  saveRoom(code, { ...keysBut(code, key), keys: [...new Set([...savedKeys(code), key])] });
}

/** @param {string} code @param {string} key */
export const saveQueuedKey = (code, key) => saveRoom(code, { ...keysBut(code, key), queued: key });

/** Only for a key that can open nothing, on any store. @param {string} code @param {string} key */
export function forgetKey(code, key) {
  if (savedRoom(code)) saveRoom(code, keysBut(code, key));
}

/** @param {string} code */
export function forgetRoom(code) {
  saveRoom(code, { keys: [], queued: undefined, former: [] });
  store(LOCAL_ROOM_PREFIX + code, null);
}

/** For a key whose seat was left or taken away.
 * @param {string} code @param {string} key @param {string} [name] Whose it was. */
export function retireKey(code, key, name) {
  const saved = savedRoom(code);
  if (saved?.former?.some((each) => each.key === key)) return;
  const rest = keysBut(code, key);
  const former = [...rest.former, { key, name }].slice(-FORMER_KEYS_KEPT);
  saveRoom(code, { ...rest, former, ...(saved && { rank: saved.rank }) });
}

/** The latest is last. @param {string} code */
export function formerKeys(code) {
  const { keys = [], queued, former = [] } = savedRoom(code) ?? {};
  // Releases kept one for each room, in an entry of their own.
  const released = load("former-keys")?.[code];
  const all = new Set([released, ...former.map(({ key }) => key)]);
  return [...all].filter((key) => key && ![...keys, queued].includes(key));
}

/**
 * The key with which to ask for a seat. A former one finds its score, and gets round no ban.
 * @param {string} code @param {string} [name]
 * @param {boolean} [isShared] Others play here too, so a former key may be somebody else's.
 * @returns {string}
 */
export function unusedKey(code, name, isShared = false) {
  const own = savedRoom(code)?.former?.find((each) => name && each.name === name)?.key;
  return own ?? (isShared ? undefined : formerKeys(code).at(-1)) ?? randomToken();
}

/** Keeps the first page's line about this room true. @param {Room} room @param {{isVisit?: boolean}} [how] */
export function describeRoom(room, { isVisit = true } = {}) {
  const { code, phase, seats } = room;
  const saved = savedRoom(code);
  const people = seats.map((sitter) => {
    const { seat, name, face, walter } = sitter;
    return { seat, name, face, wins: scoreOf(room, sitter), walter };
  });
  if (!saved || JSON.stringify([saved.phase, saved.people]) === JSON.stringify([phase, people]))
    return;
  const names = seats.map(({ name }) => name);
  saveRoom(code, { names, people, phase, ...(isVisit ? {} : { rank: saved.rank }) });
}
