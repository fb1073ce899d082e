// The ways into a room. Each rejects with a Refusal if there is no way in.

import { Refusal } from "../net/line.js";
import { preferences, prefer } from "./preferences.js";
import { randomToken } from "./random.js";
import { savedKeys } from "./saved-seats.js";

/** @import { Visit } from "./visit.js" */

const NO_SEAT_FOR_NOW = new Set(["game_started", "room_full", "room_locked"]);

/** @param {unknown} error */
const codeOf = (error) => (error instanceof Refusal ? error.code : "");

/** @param {Visit} visit */
export async function createRoom(visit) {
  const { name, rules, settings } = preferences;
  const entry = { type: "create", name, key: randomToken() };
  try {
    await visit.enter({ ...entry, rules, settings });
  } catch (error) {
    if (codeOf(error) !== "bad_rules") throw error;
    // Remembered rules that this server does not take must not keep a child from playing.
    prefer({ rules: {}, settings: {} });
    await visit.enter(entry);
  }
}

/** @param {Visit} visit */
export async function playWalter(visit) {
  await createRoom(visit);
  try {
    await visit.ask({ type: "add_walter" });
    await visit.deal();
  } catch (error) {
    // The room is ours, and its lobby has the buttons to finish the job.
    if (!codeOf(error)) throw error;
  }
}

/** @param {Visit} visit @param {string} code */
export const watchRoom = (visit, code) => visit.enter({ type: "watch", room: code });

/**
 * Goes back to this device's seats. With none, sits down if a name is given, and else looks on.
 * @param {Visit} visit @param {string} code @param {string} [name]
 * @returns {Promise<unknown>} Why we only look on, if a seat was expected.
 */
export async function enterRoom(visit, code, name) {
  let refusal;
  for (const key of savedKeys(code)) {
    refusal = await visit.enter({ type: "resume", room: code, key }).catch((error) => error);
  }
  if (visit.seats.length) return;
  if (codeOf(refusal) === "no_such_room") throw new Refusal("expired");
  if (name) {
    refusal = await visit.join(name, code).catch((error) => error);
    if (!refusal) return;
    if (!NO_SEAT_FOR_NOW.has(codeOf(refusal))) throw refusal;
  }
  await watchRoom(visit, code);
  return refusal;
}
