// What boot.js can do for an invite while the page's script is still on its way.

import { load } from "../device/storage.js";

const FONT = "--display";

export function getHeadStart() {
  const [, code] = location.search.match(/[?&](?:room|watch|tournament)=([A-Z]{6})\b/) ?? [];
  const isNewDevice = !load("seats-restored");
  if (!code || !isNewDevice) return document.getElementById("font")?.setAttribute("rel", "preload");
  // It looks for lost seats before it enters.
  const seats = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href: "api/seats/backup" };
  document.head.append(Object.assign(document.createElement("link"), seats));
  // An invite can be read in the device's own font, so ours must not take up the line yet.
  document.documentElement.style.setProperty(FONT, "ui-rounded, system-ui, sans-serif");
}

/** After the frame that shows the first screen. */
export const letFontIn = () =>
  requestAnimationFrame(() =>
    setTimeout(() => document.documentElement.style.removeProperty(FONT)),
  );
