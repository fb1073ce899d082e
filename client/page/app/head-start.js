// What boot.js can do for an invite while the page's script is still on its way.

import { load } from "../device/storage.js";
import { fetchSeatsCopy } from "../net/api.js";
import { dialSocket, POLLING } from "../net/dial.js";
import { early } from "../net/early.js";

const FONT = "--display";

/** @param {string} id Of a link in index.html. @param {string} rel */
const preload = (id, rel) => document.getElementById(id)?.setAttribute("rel", rel);

export function getHeadStart() {
  const [, kind, code] = location.search.match(/[?&](room|watch|tournament)=([A-Z]{6})\b/) ?? [];
  if (code && !load(POLLING)) early().socket = dialSocket(code);
  if (code && kind !== "tournament") preload("lobby", "modulepreload");
  if (!code || load("seats-restored")) return preload("font", "preload");
  // A new device looks for lost seats before it enters. Whoever takes this over hears if it failed.
  (early().seatsCopy = fetchSeatsCopy()).catch(() => {});
  // An invite can be read in the device's own font, so ours must not take up the line yet.
  document.documentElement.style.setProperty(FONT, "ui-rounded, system-ui, sans-serif");
}

/** After the frame that shows the first screen. */
export const letFontIn = () =>
  requestAnimationFrame(() =>
    setTimeout(() => document.documentElement.style.removeProperty(FONT)),
  );
