// Playing on this device when the server can't be reached.

import { effect } from "@preact/signals";

import { t } from "../words/t.js";
import { createRoom, playWalter } from "./arrival.js";
import { visitLocalRoom, visitRoom } from "./navigation.js";
import { toast } from "./notices.js";
import { state } from "./state.js";

/** @import { Visit } from "./visit.js" */

// A network that swallows everything, as a plane's does, gives no other sign.
const PATIENCE_MS = 6000;

/** @param {(visit: Visit) => Promise<unknown>} deal */
async function dealHere(deal) {
  await visitLocalRoom(deal);
  if (state.screen.peek().name === "room") toast(t("offline.dealtHere"));
}

/** Deals on the server if that answers, and else here.
 * @param {import("../protocol/game-links.js").LinkedGame} [game] In place of the usual one. */
export function playWalterAnywhere(game) {
  /** @param {Visit} visit */
  const deal = (visit) => playWalter(visit, true, game);
  if (state.isServerLost.peek()) return dealHere(deal);
  const entered = visitRoom((visit) => playWalter(visit, false, game), {
    instead: () => visitLocalRoom(deal),
  });
  const screen = state.screen.peek();
  if (screen.name !== "entering") return entered;
  // A server that has answered may be making the table, so playing here is then only offered.
  const giveUp = () => state.screen.peek() === screen && !screen.visit.isAnswered && dealHere(deal);
  // So it is if the page can say why the server does not deal.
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
