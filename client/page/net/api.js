// What the page asks over plain HTTP.

import { Refusal } from "./connection.js";
import { takeEarly } from "./early.js";

/** @import { Values } from "../protocol/types.js" */
/** @typedef {{public: boolean, invite_url: string | null, page: string, tunnel_crowded: boolean | null}} Info */
/** @typedef {{battles: number, steps: number, first_out: number | null}} Length */

const PROBE_TIMEOUT_MS = 8000;

/** `AbortSignal.timeout` is newer than the oldest Safari that plays. */
function givingUp() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PROBE_TIMEOUT_MS);
  return patience.signal;
}

/** @param {string} path */
const get = (path) =>
  fetch(path, { signal: givingUp() })
    .then((response) => (response.ok ? response.json() : Promise.reject(response)))
    .catch(() => Promise.reject(new Refusal("offline")));

/** @returns {Promise<Info>} */
export const fetchInfo = () => get("api/info");

/** With no network, the page's own copy of the table answers.
 * @param {Values} rules @param {number} players @returns {Promise<Length>} */
export const fetchLength = (rules, players) =>
  get(`api/length?players=${players}&rules=${encodeURIComponent(JSON.stringify(rules))}`).catch(
    async () => (await import("../engine/length.js")).typicalLength(rules, players),
  );

/** @param {RequestInit} [how] */
const seatsCopy = (how) =>
  fetch("api/seats/backup", { ...how, signal: givingUp() }).then((response) =>
    response.ok ? response.text() : Promise.reject(response),
  );

/** The text in the cookie, which scripts cannot read for themselves. */
export const fetchSeatsCopy = () => takeEarly("seatsCopy") ?? seatsCopy();

/** @param {string} body */
export const putSeatsCopy = (body) => seatsCopy({ method: "PUT", body, keepalive: true });

/** Whether a proxy picks among servers by the hint in `ws?room=CODE`. */
export const isLoadBalanced = () =>
  fetch("api/info", { method: "HEAD" }).then(
    ({ headers }) => headers.has("Wartable-Redial"),
    () => false,
  );

/** Not `healthz`, whose 503 for a lost Redis looks like a proxy's for a lost server. */
export function isServerReachable() {
  return fetch("api/info", { method: "HEAD", cache: "no-store", signal: givingUp() }).then(
    ({ ok }) => ok,
    () => false,
  );
}
