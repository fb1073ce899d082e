// Playing on this device when the server can't be reached.

import { effect } from "@preact/signals";

import { t } from "../words/t.js";
import { createRoom, playWalter } from "./arrival.js";
import { visitLocalRoom, visitRoom } from "./navigation.js";
import { toast } from "./notices.js";
import { state } from "./state.js";

// A network that swallows everything, as a plane's does, gives no other sign.
const PATIENCE_MS = 6000;

async function playWalterHere() {
  await visitLocalRoom(playWalter);
  if (state.screen.peek().name === "room") toast(t("offline.dealtHere"));
}

/** Deals on the server if that answers, and else here. */
export function playWalterAnywhere() {
  if (state.isServerLost.peek()) return playWalterHere();
  const entered = visitRoom(playWalter, { instead: () => visitLocalRoom(playWalter) });
  const screen = state.screen.peek();
  if (screen.name !== "entering") return entered;
  const giveUp = () => state.screen.peek() === screen && playWalterHere();
  // A server that says why it cannot deal has that shown, with the choice of playing here.
  const timer = setTimeout(() => screen.visit.health === "ok" && giveUp(), PATIENCE_MS);
  const stopWatching = effect(() => void (screen.visit.health === "lost" && setTimeout(giveUp)));
  return entered.finally(() => {
    clearTimeout(timer);
    stopWatching();
  });
}

/** Friends elsewhere could never come to a room on this device, so that is only offered. */
export const playFriendsAnywhere = () =>
  visitRoom(createRoom, { instead: () => visitLocalRoom(createRoom) });
