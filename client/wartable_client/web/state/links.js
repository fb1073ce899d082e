// Reading and making links to rooms. Keys travel only in the fragment, which no server sees.

/** @import { Info } from "../net/protocol.js" */

/** @typedef {{code: string, watch: boolean, keys: string[]}} RoomLink */

const CODE = /^[BCDFGHJKLMNPQRSTVWXZ]{6}$/;
const KEY = /^[\w-]{16,128}$/;
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

/** @param {string} text */
const tidyCode = (text) => text.toUpperCase().replace(/[\s\p{Pd}]/gu, "");

/** @param {string} code */
export const isCode = (code) => CODE.test(code);

/** The room that a link names, well formed or not. @param {string} link @returns {RoomLink | null} */
export function readLink(link) {
  // A link may come in the middle of a message, and with the sentence's full stop.
  const [found = ""] = link.match(/\?([^?#\s]*&)?(room|watch)=\S*/) ?? [];
  const [query, fragment] = found.replace(/[^\w-]+$/, "").split("#");
  const fields = new URLSearchParams(query);
  const code = fields.get("room") ?? fields.get("watch");
  if (code === null) return null;
  const keys = new URLSearchParams(fragment).getAll("key").filter((key) => KEY.test(key));
  return { code: tidyCode(code), watch: !fields.has("room"), keys };
}

/** A typed code or a pasted link. @param {string} text @returns {RoomLink | null} */
export function readCodeOrLink(text) {
  const link = readLink(text) ?? { code: tidyCode(text), watch: false, keys: [] };
  return isCode(link.code) ? link : null;
}

/** @param {string} code @param {boolean} [watch] */
export const roomQuery = (code, watch = false) => `?${watch ? "watch" : "room"}=${code}`;

export const ownPage = () => location.origin + location.pathname;

/** The page's address for other devices, or null if they cannot reach it. @param {Info} info */
export const sharedPage = (info) =>
  info.public || LOOPBACK.test(location.hostname) ? info.invite_url : ownPage();

/** @param {string} page @param {string} code @param {string[]} keys */
export const seatLink = (page, code, keys) =>
  `${page}${roomQuery(code)}#${keys.map((key) => `key=${key}`).join("&")}`;
