// The ways into a room. Each rejects with a Refusal if there is no way in.

import { ownName, prefer, preferences } from "../device/preferences.js";
import { randomToken } from "../device/random.js";
import { savedKeys, saveKey } from "../device/saved-seats.js";
import { codeOf, Refusal } from "../net/connection.js";

/** @import { RoomLink } from "../protocol/links.js" */
/** @import { Visit } from "./visit.js" */

const NO_SEAT_FOR_NOW = new Set(["game_started", "room_full", "room_locked"]);

/** @param {Visit} visit */
export async function createRoom(visit) {
  const { rules, settings } = preferences.value;
  const entry = /** @type {const} */ ({ type: "create", name: ownName(), key: randomToken() });
  try {
    await visit.enter({ ...entry, rules, settings });
  } catch (error) {
    if (codeOf(error) !== "bad_rules") throw error;
    // Remembered rules that this server does not take must not keep a child from playing.
    prefer({ rules: {}, settings: {} });
    await visit.enter(entry);
    return new Refusal("rules_forgotten");
  }
}

/** @param {Visit} visit */
export async function playWalter(visit) {
  const disappointment = await createRoom(visit);
  try {
    await visit.ask({ type: "add_walter" });
    await visit.deal();
    return disappointment;
  } catch (error) {
    // The room is ours, and its lobby has the buttons to finish the job.
    if (!codeOf(error)) throw error;
    return error;
  }
}

/** @param {Visit} visit @param {string} code */
export const watchRoom = (visit, code) => visit.enter({ type: "watch", room: code });

/**
 * Goes back to this device's seats. With none, sits down if a name is given, and else looks on.
 * @param {Visit} visit @param {RoomLink} link
 * @param {{name?: string, tapped?: boolean}} how Only a tap takes a seat back from Walter.
 * @returns {Promise<unknown>} Why a seat that was expected is not ours.
 */
export async function enterRoom(visit, { code, keys, cutShort }, { name, tapped = false }) {
  const known = savedKeys(code);
  for (const key of keys) saveKey(code, key);
  let refusal = cutShort ? new Refusal("bad_seat_link") : undefined;
  for (const key of savedKeys(code)) {
    await visit.enter({ type: "resume", room: code, key, take_back: tapped }).catch((error) => {
      // A key that never worked here is more likely cut short than given up.
      const isUnproven = codeOf(error) === "seat_gone" && !known.includes(key);
      refusal = isUnproven ? new Refusal("bad_seat_link") : error;
    });
  }
  if (visit.seats.length) return codeOf(refusal) === "bad_seat_link" ? refusal : undefined;
  if (codeOf(refusal) === "is_tournament") throw refusal;
  if (codeOf(refusal) === "no_such_room") throw new Refusal("expired");
  // Whoever came for their own seat must not be made a second player.
  if (name && codeOf(refusal) !== "bad_seat_link") {
    refusal = await visit.join(name, code).catch((error) => error);
    if (!refusal) return;
    if (!NO_SEAT_FOR_NOW.has(codeOf(refusal))) throw refusal;
  }
  await watchRoom(visit, code);
  return refusal;
}
