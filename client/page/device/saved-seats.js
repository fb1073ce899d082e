// The keys to this device's seats. Every later release must go on reading format 1:
// tests/browser/fixtures/storage-format-1.json holds a sample.

import { signal } from "@preact/signals";

import { wallClockMs } from "./clock.js";
import { randomToken } from "./random.js";
import { isLocalCode, LOCAL_ROOM_PREFIX } from "../protocol/links.js";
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
 * @property {Room["rules"]} [rules]
 * @property {number} rank Higher is more recent. A count, because clocks can be wrong.
 */

const FORMAT = 1;
// An entry for each room, so that tabs in different rooms never overwrite each other.
const PREFIX = "room.";
/** The entry that folded-tables.js keeps. */
export const FOLDED = "folded-tables";
// Of tables with Walter alone, or on the device.
const MOST_OWN_LISTED = 4;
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

/** The name of whoever has played there, if they have nobody but Walter. @param {SavedRoom} room */
export function loneName({ people = [], phase, queued }) {
  const [person, other] = people.filter(({ walter }) => !walter);
  return people.length > 1 && !other && !queued && phase !== "lobby" ? person?.name : undefined;
}

/** Whether its player has since finished a game at another table with Walter, which is kept in
 * the same place. @param {SavedRoom} room @param {SavedRoom[]} rooms */
export const isSpent = (room, rooms) =>
  room.phase === "over" &&
  loneName(room) !== undefined &&
  rooms.some(
    (later) =>
      later.rank > room.rank &&
      later.phase === "over" &&
      hasPlace(later) &&
      loneName(later) === loneName(room) &&
      isLocalCode(later.code) === isLocalCode(room.code),
  );

/** Those worth going back to, the likeliest first. Games with Walter never push out friends. */
export function keptRooms() {
  const doubt = (/** @type {SavedRoom} */ room) =>
    !hasPlace(room) ? 3 : isUnknown(room) ? 2 : loneName(room) ? 1 : 0;
  const rooms = savedRooms();
  return rooms
    .filter((room) => !isSpent(room, rooms))
    .sort((a, b) => doubt(a) - doubt(b) || b.rank - a.rank);
}

/** Those on the first page. */
export function listedRooms() {
  let own = 0;
  return keptRooms()
    .filter((room) => hasPlace(room) && isWorthALine(room))
    .filter((room) => !(loneName(room) || isLocalCode(room.code)) || ++own <= MOST_OWN_LISTED);
}

/** The codes of the tables that the first page has no room for. */
export function earlierCodes() {
  const listed = listedRooms().map(({ code }) => code);
  const codes = new Set([
    ...savedRooms().flatMap((room) => (hasPlace(room) && isWorthALine(room) ? room.code : [])),
    ...Object.keys(load(FOLDED) ?? {}).reverse(),
    ...storedNames()
      .filter((name) => name.startsWith(LOCAL_ROOM_PREFIX) && load(name))
      .map((name) => name.slice(LOCAL_ROOM_PREFIX.length)),
  ]);
  return [...codes].filter((code) => !listed.includes(code));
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
  store(LOCAL_ROOM_PREFIX + code, null);
  saveRoom(code, { keys: [], queued: undefined, former: [] });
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
  const all = new Set([released, load(FOLDED)?.[code]?.key, ...former.map(({ key }) => key)]);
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
  const { code, phase, seats, rules } = room;
  const saved = savedRoom(code);
  const people = seats.map((sitter) => {
    const { seat, name, face, walter } = sitter;
    return { seat, name, face, wins: scoreOf(room, sitter), walter };
  });
  const before = JSON.stringify([saved?.phase, saved?.people, saved?.rules]);
  if (!saved || before === JSON.stringify([phase, people, rules])) return;
  const names = seats.map(({ name }) => name);
  saveRoom(code, { names, people, phase, rules, ...(isVisit ? {} : { rank: saved.rank }) });
}
