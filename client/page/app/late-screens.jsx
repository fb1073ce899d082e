// The screens that are not on the way to a first game against Walter, and so are fetched on demand.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { unsaved } from "../device/storage.js";
import { Entering } from "../home/interlude.jsx";
import { whenLoaded } from "../state/on-demand.js";
import { state } from "../state/state.js";
import { spectatorControls } from "../table/spectator-part.jsx";

const RETRY_MS = 3000;

/**
 * A screen that waits for its module, and is drawn at once from then on.
 * @template {object} Props @param {() => Promise<import("preact").ComponentType<Props>>} load
 */
function lateScreen(load) {
  const loaded = signal(/** @type {import("preact").ComponentType<Props> | null} */ (null));
  /** @param {import("preact").ComponentType<Props>} View */
  const keep = (View) => (loaded.value = View);

  /** @param {Props} props */
  function Screen(props) {
    const View = loaded.value;
    const [failures, setFailures] = useState(0);
    useLayoutEffect(() => {
      if (View) return;
      let timer = 0;
      whenLoaded(load(), keep).then(() => {
        if (!loaded.value) timer = setTimeout(() => setFailures(failures + 1), RETRY_MS);
      });
      return () => clearTimeout(timer);
    }, [failures, View]);
    return View ? <View {...props} /> : <Entering visit={{ health: failures ? "lost" : "ok" }} />;
  }

  // If this fails, the screen tries again when it is needed, and says so.
  const fetchAhead = () => load().then(keep, () => {});
  return Object.assign(Screen, { fetchAhead, loaded });
}

const isUnsaved = signal(unsaved.names.length > 0);
unsaved.onChange = () => void (isUnsaved.value = unsaved.names.length > 0);

export function LateStorageNotice() {
  const [part, setPart] = useState(
    /** @type {typeof import("./storage-notice.jsx") | null} */ (null),
  );
  const isFailing = isUnsaved.value;
  useLayoutEffect(
    () => void (isFailing && whenLoaded(import("./storage-notice.jsx"), setPart)),
    [isFailing],
  );
  return part && <part.StorageNotice isFailing={isFailing} />;
}

export const Lobby = lateScreen(async () => {
  // The module only names the chunk that holds the lobby, which would cost a second round trip.
  const chunk = /** @type {HTMLLinkElement} */ (document.getElementById("lobby"));
  const [part] = await Promise.all([import("../lobby/lobby.jsx"), import(chunk.href)]);
  spectatorControls.value = part.SpectatorControls;
  return part.Lobby;
});
export const Tournament = lateScreen(
  async () => (await import("./tournament-screen.jsx")).Tournament,
);

/** Resolves once a screen is waiting for neither the server nor a part of the page. */
export const untilUsable = () =>
  new Promise((resolve) =>
    effect(() => {
      const screen = state.screen.value;
      const isWaiting =
        screen.name === "entering" ||
        (screen.name === "room" && !screen.visit.isAtTable && !Lobby.loaded.value) ||
        (screen.name === "tournament" && !screen.stay.value);
      if (!isWaiting) resolve(undefined);
    }),
  );
