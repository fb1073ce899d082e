import { effect } from "@preact/signals";

import { load, storeInTab } from "../device/storage.js";
import { whenLoaded } from "../state/on-demand.js";
import { prepareForRenewal, renew, runningVersion } from "../state/renewal.js";
import { state } from "../state/state.js";
import { untilUsable } from "./late-screens.jsx";
import { takeNotes } from "./note.js";

/** Loads a newer page at a moment when that interrupts nothing. */
export function upgradeBetweenGames() {
  prepareForRenewal(takeNotes());
  resumeIfRenewed();
  effect(() => {
    const screen = state.screen.value;
    const isIdle =
      screen.name === "home" ||
      (screen.name === "room" && !screen.visit.isAtTable) ||
      (screen.name === "tournament" && screen.stay.value?.isIdle);
    const isTyping = document.activeElement?.matches("input,textarea");
    const served = state.info.value?.page;
    // On plain http, a page that is reloaded with no network is gone.
    const isOutdated = served && served !== runningVersion() && !state.isServerLost.value;
    if (isOutdated && isIdle && !state.dialogs.value.length && !isTyping) renew(served);
  });
}

function resumeIfRenewed() {
  /** @type {import("./note.js").Note | null} */
  const note = load("renewal");
  if (!note) return;
  storeInTab("renewal", null);
  whenLoaded(import("./resume.js"), ({ resume }) => resume(note, untilUsable));
}
