// A party on the device: the room counts down and deals, with a salt that a player has given.

import { commitmentOf } from "../engine/shuffle.js";
import { MIN_SEATS } from "../protocol/declared.js";
import { deal } from "./playing.js";
import { requireNoGame } from "./state.js";

/** @import { Context, Handler, Room } from "./types.js" */

/** @type {Handler} */
export function nextSalt(room, { salt, commitment }) {
  if (room.nextSalt !== undefined || commitment !== commitmentOf(room.nextSecret)) return;
  requireNoGame(room);
  room.nextSalt = salt;
}

/** Nobody is ever absent here. @param {Room} room @param {Context} context */
export const dealNext = (room, context) => deal(room, null, [], context);

/** How long a whole countdown is, or null if no game is due. @param {Room} room */
export function countdownMs({ match, nextSalt, settings, champion, seats }) {
  const isDue =
    match?.over &&
    match.stopped?.reason !== "stopped" &&
    champion === null &&
    seats.length >= MIN_SEATS;
  return isDue && nextSalt !== undefined && settings.next_game_s
    ? Number(settings.next_game_s) * 1000
    : null;
}
