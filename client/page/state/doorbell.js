// Tells whoever is waiting, perhaps in another tab, that someone has come.

import { playSound } from "../device/sound.js";
import { t } from "../words/t.js";
import { announce } from "./notices.js";
import { state } from "./state.js";

const TITLE_MS = 10_000;

let timer = 0;

/** The title stays until it has been seen. */
function clearTitleLater() {
  clearTimeout(timer);
  if (document.hidden)
    document.addEventListener("visibilitychange", clearTitleLater, { once: true });
  else timer = setTimeout(() => (state.arrivals.value = []), TITLE_MS);
}

/** @param {string[]} names */
export function ring(names) {
  state.arrivals.value = [...new Set([...state.arrivals.peek(), ...names])];
  playSound("doorbell");
  announce(t("news.here", { names, count: names.length }));
  clearTitleLater();
}

/** Someone who has gone again is not here. @param {import("../protocol/types.js").Room} room */
export function keepTitleTrue({ seats }) {
  const names = state.arrivals.peek();
  const still = names.filter((name) => seats.some((s) => s.connected && s.name === name));
  if (still.length < names.length) state.arrivals.value = still;
}
