// Reading and making links to rooms. Keys travel only in the fragment, which no server sees.

/**
 * @typedef {object} RoomLink
 * @property {string} code
 * @property {boolean} watch
 * @property {string[]} keys
 * @property {boolean} [tournament] It says that the code is a tournament's. Other links find that out.
 * @property {boolean} [cutShort] It had the beginning of a key.
 * @property {string} [word] A lesson's.
 */

const CODE = /^[BCDFGHJKLMNPQRSTVWXZ]{6}$/;
const KEY = /^[\w-]{16,128}$/;

/** Full-width letters become plain ones, and what cannot be seen goes. @param {string} text */
export const plain = (text) =>
  text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");

/** A Japanese keyboard types its long-vowel mark for a dash. @param {string} text */
const tidyCode = (text) =>
  plain(text)
    .toUpperCase()
    .replace(/[\s\p{P}\p{S}\u30fc]/gu, "");

/** @param {string} code */
export const isCode = (code) => CODE.test(code);

/** @param {string} key */
export const isKey = (key) => KEY.test(key);

/** A room on this device has a code that no server gives, since theirs have no vowels.
 * @param {string} code */
export const isLocalCode = (code) => /^HERE[0-9A-F]{8}$/.test(code);

/** Such a room is stored under this and its code. */
export const LOCAL_ROOM_PREFIX = "local.";

/** @param {string} hex Random digits. */
export const localCodeOf = (hex) => `HERE${hex.slice(0, 8).toUpperCase()}`;

/** The word that a value begins with. The rest is the sentence that the link came in.
 * @param {string} value */
const leadingWord = (value) => plain(value).match(/[\w-]+/)?.[0] ?? "";

/** The room that a link names, well formed or not. @param {string} link @returns {RoomLink | null} */
export function readLink(link) {
  const [found = ""] = plain(link).match(/\?([^?#\s]*&)?(room|watch|tournament)=\S*/) ?? [];
  const [query, fragment] = found.split("#");
  const fields = new URLSearchParams(query);
  const named = fields.get("room") ?? fields.get("tournament") ?? fields.get("watch");
  if (named === null) return null;
  const code = [named, leadingWord(named)].map(tidyCode).find(isCode) ?? tidyCode(named);
  const offered = new URLSearchParams(fragment).getAll("key").map(leadingWord);
  const keys = offered.filter(isKey);
  const cutShort = keys.length < offered.length;
  const word = leadingWord(fields.get("word") ?? "");
  const read = { code, keys, cutShort, ...(word && { word }) };
  if (fields.has("tournament")) return { ...read, watch: false, tournament: true };
  return { ...read, watch: !fields.has("room") };
}

/** A typed code or a pasted link. @param {string} text @returns {RoomLink | null} */
export function readCodeOrLink(text) {
  const link = readLink(text) ?? { code: tidyCode(text), watch: false, keys: [] };
  return isCode(link.code) ? link : null;
}

/** @param {string} code @param {boolean} [watch] */
export const roomQuery = (code, watch = false) => `?${watch ? "watch" : "room"}=${code}`;

/** @param {string} code */
export const tournamentQuery = (code) => `?tournament=${code}`;

/** What follows either query in a link to a lesson. @param {string} word */
export const wordField = (word) => `&word=${word}`;

/** @param {string[]} keys */
export const keysFragment = (keys) => `#${keys.map((key) => `key=${key}`).join("&")}`;
