// The keys to this device's seats. Every later release must go on reading format 1:
// tests/browser/fixtures/storage-format-1.json holds a sample.

import { signal } from "@preact/signals";

import { randomToken } from "./random.js";
import { LOCAL_ROOM_PREFIX } from "../protocol/links.js";
import { load, store, storedNames } from "./storage.js";

/** @import { Room, Seat } from "../protocol/types.js" */

/**
 * @typedef {Pick<Seat, "seat" | "name" | "face" | "wins" | "walter">} SavedPerson
 *
 * @typedef {object} SavedRoom
 * @property {1} format
 * @property {string} code
 * @property {string[]} keys One for each seat played on this device.
 * @property {string} [queued] The key that holds a place in the next game.
 * @property {string[]} names Everyone at the table, to know the game by.
 * @property {SavedPerson[]} [people] The same, with faces and score. The first release kept none.
 * @property {Room["phase"]} phase
 * @property {number} rank Higher is more recent. A count, because clocks can be wrong.
 */

const FORMAT = 1;
// An entry for each room, so that tabs in different rooms never overwrite each other.
const PREFIX = "room.";
const FORMER_KEYS_KEPT = 20;

/** Counts this tab's writes, so that whatever read `savedRooms` reads it again. */
const writes = signal(0);

/** @param {string} code @returns {SavedRoom | null} */
export function savedRoom(code) {
  const saved = load(PREFIX + code);
  const lists = [saved?.keys, saved?.names, saved?.people ?? []];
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
  store(PREFIX + code, saved.keys.length || saved.queued ? saved : null);
  writes.value = writes.peek() + 1;
}

/** Those worth going back to. Each game with Walter is a new room, so only the last that ended is. */
export function listedRooms() {
  const rooms = savedRooms();
  const spent = rooms.filter(
    ({ phase, people }) => phase === "over" && people?.filter((p) => !p.walter).length === 1,
  );
  const withWalterAlone = spent.filter(({ people }) => people?.some(({ walter }) => walter));
  return rooms.filter((room) => withWalterAlone.indexOf(room) < 1);
}

/** @param {string} code */
export const savedKeys = (code) => savedRoom(code)?.keys ?? [];

/** @param {string} code @param {string} key */
export function saveKey(code, key) {
  const queued = savedRoom(code)?.queued;
  const keys = [...new Set([...savedKeys(code), key])];
  saveRoom(code, { keys, queued: queued === key ? undefined : queued });
}

/** @param {string} code @param {string} key */
export function forgetKey(code, key) {
  const saved = savedRoom(code);
  if (!saved) return;
  const keys = saved.keys.filter((other) => other !== key);
  saveRoom(code, { keys, queued: saved.queued === key ? undefined : saved.queued });
}

/** @param {string} code */
export function forgetRoom(code) {
  saveRoom(code, { keys: [], queued: undefined });
  store(LOCAL_ROOM_PREFIX + code, null);
}

/** @returns {[string, string][]} */
const formerKeys = () => Object.entries(load("former-keys") ?? {});

/** For a key whose seat was taken away. If the host keeps it out, a new key would get round that.
 * @param {string} code @param {string} key */
export function retireKey(code, key) {
  forgetKey(code, key);
  const others = formerKeys().filter(([room]) => room !== code);
  store("former-keys", Object.fromEntries([...others, [code, key]].slice(-FORMER_KEYS_KEPT)));
}

/** The key that last lost a seat in this room, unless it has one again. @param {string} code */
export function formerKey(code) {
  const [, former] = formerKeys().find(([room]) => room === code) ?? [];
  const inUse = [...savedKeys(code), savedRoom(code)?.queued];
  return inUse.includes(former) ? undefined : former;
}

/** The key with which to ask for a seat. @param {string} code */
export const unusedKey = (code) => formerKey(code) ?? randomToken();

/** Keeps the first page's line about this room true. @param {Room} room @param {{isVisit?: boolean}} [how] */
export function describeRoom({ code, phase, seats }, { isVisit = true } = {}) {
  const saved = savedRoom(code);
  const people = seats.map(({ seat, name, face, wins, walter }) => {
    return { seat, name, face, wins, walter };
  });
  if (!saved || JSON.stringify([saved.phase, saved.people]) === JSON.stringify([phase, people]))
    return;
  const names = seats.map(({ name }) => name);
  saveRoom(code, { names, people, phase, ...(isVisit ? {} : { rank: saved.rank }) });
}
