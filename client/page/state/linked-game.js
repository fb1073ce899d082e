// Opening a link to a game.

import { Refusal } from "../net/connection.js";
import { readGameLink } from "../protocol/game-links.js";
import { readLink } from "../protocol/links.js";
import { followAddress, show } from "./navigation.js";
import { playWalterAnywhere } from "./on-device.js";

/** @param {import("../protocol/game-links.js").GameLink} link */
export function openGameLink(link) {
  if (!("wrongWord" in link)) return playWalterAnywhere(link);
  show({ name: "farewell", refusal: new Refusal("bad_game_link", { reason: link.wrongWord }) });
}

/** The table's own address then takes the link's place, so neither a reload nor Back deals again. */
export function followGameOrRoom() {
  const link = readLink(location.href) ? null : readGameLink(location.href);
  if (!link) return followAddress();
  // A page that is loaded out of sight, for a preview or ahead of a tap, has nobody to deal to.
  if (document.hidden)
    document.addEventListener("visibilitychange", followGameOrRoom, { once: true });
  else openGameLink(link);
}
