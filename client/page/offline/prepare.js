// Gets the page ready to lose its network, once there is nothing more pressing to do.

import { effect, signal, untracked } from "@preact/signals";

import { loadEveryPart } from "../loading/parts.js";
import { refreshInfo } from "../state/server.js";
import { state } from "../state/state.js";
import { language } from "../words/t.js";

const AT_THE_LATEST_MS = 2000;

/** Whether the page will open with no network. */
export const isKept = signal(false);
/** The browser's offer to install the page, while it stands. */
export const installOffer = signal(/** @type {(Event & {prompt(): unknown}) | null} */ (null));

export function keepInstallOffer() {
  addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
    // The browser's own banner would lie over the cards.
    offer.preventDefault();
    installOffer.value = offer;
  });
  addEventListener("appinstalled", () => (installOffer.value = null));
}

/** @param {() => unknown} work */
export function whenIdle(work) {
  if (typeof requestIdleCallback === "function")
    requestIdleCallback(work, { timeout: AT_THE_LATEST_MS });
  else setTimeout(work, AT_THE_LATEST_MS / 2);
}

export function prepareForNoNetwork() {
  // On plain http there is no service worker, so what an open page has loaded is all that it has.
  loadEveryPart();
  keepPage();
  effect(() => void (state.screen.value.name === "home" && untracked(refreshInfo)));
  for (const change of ["online", "offline"]) addEventListener(change, refreshInfo);
  addEventListener("focus", () => state.screen.peek().name === "home" && refreshInfo());
}

function keepPage() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  // An old browser has files of its own to keep.
  const old = document.querySelector("[data-old]") ? "&old" : "";
  // A new address makes a new worker, which keeps that language in place of the last.
  // With no network this fails, and the worker that is there already goes on.
  effect(() => void workers.register(`sw.js?language=${language()}${old}`).catch(() => {}));
  workers.ready.then(() => (isKept.value = true));
}
