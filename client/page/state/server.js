// What the page knows of its server: where others reach it, and which page it has.

import { fetchInfo } from "../net/api.js";
import { isLocalCode } from "../protocol/links.js";
import { currentVisit, state } from "./state.js";

/** @import { Info } from "../net/api.js" */

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;
const RETRY_MS = 3000;
// A network that swallows everything gives no other sign.
const SILENCE_MS = 4000;

let retryTimer = 0;
let silenceTimer = 0;

/** Call it at each `welcome`, since a server that was upgraded has dropped every connection. */
export async function refreshInfo() {
  clearTimeout(retryTimer);
  silenceTimer ||= setTimeout(() => (state.isServerLost.value = true), SILENCE_MS);
  try {
    state.info.value = await fetchInfo();
    state.isServerLost.value = false;
  } catch {
    state.isServerLost.value = true;
    const code = currentVisit()?.view.room.code;
    const isWanted = code
      ? !isLocalCode(code)
      : ["home", "tournament"].includes(state.screen.value.name);
    clearTimeout(retryTimer);
    if (isWanted) retryTimer = setTimeout(refreshInfo, RETRY_MS);
  }
  clearTimeout(silenceTimer);
  silenceTimer = 0;
}

export const ownPage = () => location.origin + location.pathname;

/** The page's address for other devices, or null if they cannot reach it. @param {Info} info */
export const sharedPage = (info) =>
  info.public || LOOPBACK.test(location.hostname) ? info.invite_url : ownPage();
