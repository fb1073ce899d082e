import { effect } from "@preact/signals";

import { reloadIfOutdated } from "../state/server.js";
import { state } from "../state/state.js";

/** Loads a newer page at a moment when that interrupts nothing. */
export function upgradeBetweenGames() {
  effect(() => {
    const screen = state.screen.value;
    const isIdle =
      screen.name === "home" ||
      (screen.name === "room" && !screen.visit.isAtTable) ||
      (screen.name === "tournament" && screen.stay.value?.isIdle);
    const isTyping = document.activeElement?.matches("input");
    if (state.info.value && isIdle && !state.dialogs.value.length && !isTyping) reloadIfOutdated();
  });
}
