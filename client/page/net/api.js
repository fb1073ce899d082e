// What the page asks over plain HTTP.

import { Refusal } from "./connection.js";

/** @import { Values } from "../protocol/types.js" */
/** @typedef {{public: boolean, invite_url: string | null, page?: string}} Info */
/** @typedef {{battles: number, steps: number, first_out: number | null}} Length */

const PROBE_TIMEOUT_MS = 8000;

/** @param {string} path */
const get = (path) =>
  fetch(path)
    .then((response) => (response.ok ? response.json() : Promise.reject(response)))
    .catch(() => Promise.reject(new Refusal("offline")));

/** @returns {Promise<Info>} */
export const fetchInfo = () => get("api/info");

/** @param {Values} rules @param {number} players @returns {Promise<Length>} */
export const fetchLength = (rules, players) =>
  get(`api/length?players=${players}&rules=${encodeURIComponent(JSON.stringify(rules))}`);

/** Whether a proxy picks among servers by the hint in `ws?room=CODE`. */
export const isLoadBalanced = () =>
  fetch("api/info", { method: "HEAD" }).then(
    ({ headers }) => headers.has("Wartable-Redial"),
    () => false,
  );

/** Not `healthz`, whose 503 for a lost Redis looks like a proxy's for a lost server. */
export function isServerReachable() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PROBE_TIMEOUT_MS);
  return fetch("api/info", { method: "HEAD", cache: "no-store", signal: patience.signal }).then(
    ({ ok }) => ok,
    () => false,
  );
}
