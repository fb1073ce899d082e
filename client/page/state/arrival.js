// The ways into a room. Each rejects with a Refusal if there is no way in.

import { ownPerson, prefer, preferences } from "../device/preferences.js";
import { randomToken } from "../device/random.js";
import { retireKey, savedKeys, savedRoom, saveKey } from "../device/saved-seats.js";
import { codeOf, Refusal } from "../net/connection.js";
import { apartFrom, everyoneAt } from "../protocol/people.js";
import { awaySeats } from "../protocol/views.js";
import { restoreSeats } from "./seats-backup.js";

/** @import { Entry } from "../net/session.js" */
/** @import { RoomLink } from "../protocol/links.js" */
/** @import { Visit } from "./visit.js" */

const NO_SEAT_FOR_NOW = new Set(["game_started", "room_full", "room_locked", "banned"]);

/** @param {Visit} visit @param {Entry & {type: "create" | "open_room"}} entry */
async function enterNewRoom(visit, entry) {
  const { rules, settings } = preferences.value;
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
export const createRoom = (visit) =>
  enterNewRoom(visit, { type: "create", ...ownPerson(), key: randomToken() });

/** A table that this screen only shows. The first to join is its host. @param {Visit} visit */
export const openEmptyRoom = (visit) => enterNewRoom(visit, { type: "open_room" });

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
 * Goes back to this device's seats. With none, it sits down or looks on.
 * @param {Visit} visit @param {RoomLink} link
 * @param {{sitsDown?: boolean, tapped?: boolean}} how Only a tap takes a seat back from Walter.
 * @returns {Promise<unknown>} Why a seat that was expected is not ours.
 */
export async function enterRoom(visit, { code, keys, cutShort }, { sitsDown, tapped = false }) {
  if (!savedRoom(code)) await restoreSeats();
  const known = savedKeys(code);
  for (const key of keys) saveKey(code, key);
  let refusal = cutShort ? new Refusal("bad_seat_link") : undefined;
  for (const key of savedKeys(code)) {
    await visit.enter({ type: "resume", room: code, key, take_back: tapped }).catch((error) => {
      refusal = error;
      if (codeOf(error) !== "seat_gone") return;
      // A key that never worked here is more likely cut short than given up.
      if (known.includes(key)) retireKey(code, key);
      else refusal = new Refusal("bad_seat_link");
    });
  }
  if (visit.seats.length) return codeOf(refusal) === "bad_seat_link" ? refusal : undefined;
  if (codeOf(refusal) === "is_tournament") throw refusal;
  if (codeOf(refusal) === "no_such_room") throw new Refusal("expired");
  // Whoever came for their own seat must not be made a second player.
  const isNewcomer = codeOf(refusal) !== "bad_seat_link" && !savedRoom(code)?.queued;
  if (sitsDown && isNewcomer) return sitDownIfNobodyIsMissing(visit, code);
  await watchRoom(visit, code);
  return refusal;
}

/** An empty chair may be theirs, so then they are asked first. @param {Visit} visit @param {string} code */
async function sitDownIfNobodyIsMissing(visit, code) {
  try {
    await watchRoom(visit, code);
  } catch (error) {
    // There may be a seat where there is no more room to watch.
    if (codeOf(error) !== "room_full") throw error;
    return visit.join(ownPerson(), code);
  }
  const { room } = visit.view;
  if (awaySeats(room).length) return;
  const refusal = await visit.join(apartFrom(ownPerson(), everyoneAt(room))).catch((e) => e);
  if (refusal && !NO_SEAT_FOR_NOW.has(codeOf(refusal))) throw refusal;
  // The lobby shows the lock itself, for just as long as it is true.
  return codeOf(refusal) === "room_locked" && room.phase !== "playing" ? undefined : refusal;
}
