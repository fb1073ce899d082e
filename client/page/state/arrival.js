// The ways into a room. Each rejects with a Refusal if there is no way in.

import { ownPerson, prefer, preferences } from "../device/preferences.js";
import { randomToken } from "../device/random.js";
import {
  forgetRoom,
  formerKeys,
  isUnknown,
  loneName,
  noteKnown,
  savedKeys,
  savedRoom,
  savedRooms,
  saveKey,
} from "../device/saved-seats.js";
import { codeOf, isErased, isParting, Refusal } from "../net/connection.js";
import { isLocalCode } from "../protocol/links.js";
import { apartFrom, everyoneAt, namesakeAt } from "../protocol/people.js";
import { awaySeats } from "../protocol/views.js";
import { whenLoaded } from "./on-demand.js";
import { isRenewing } from "./renewal.js";
import { restoreSeats } from "./seats-backup.js";

/** @import { Entry } from "../net/session.js" */
/** @import { LinkedGame } from "../protocol/game-links.js" */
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

const ownRoom = () => /** @type {const} */ ({ type: "create", ...ownPerson(), key: randomToken() });

/** @param {Visit} visit */
export const createRoom = (visit) => enterNewRoom(visit, ownRoom());

/** Of this device's usual game it takes only the speed. @param {LinkedGame} game */
function linkedChoices({ rules, practice }) {
  const { pace_ms } = preferences.value.settings;
  return { rules, settings: { practice, ...(pace_ms ? { pace_ms } : {}) } };
}

/** A table that this screen only shows. The first to join is its host. @param {Visit} visit */
export const openEmptyRoom = (visit) => enterNewRoom(visit, { type: "open_room" });

/** At this child's table with him, or else at a new one.
 * @param {Visit} visit @param {boolean} isHere Whether the visit is to this device's own rooms.
 * @param {LinkedGame} [game] In place of the usual one. */
export async function playWalter(visit, isHere, game) {
  const choices = game ? linkedChoices(game) : preferences.value;
  const tables = savedRooms().filter(
    (room) => loneName(room) && !isUnknown(room) && isLocalCode(room.code) === isHere,
  );
  const isBack =
    tables.length > 0 &&
    (await whenLoaded(import("./walter-again.js"), ({ returnToWalter }) =>
      returnToWalter(visit, tables, choices),
    ));
  // The next page presses the button again, so this one must make no table.
  if (isRenewing()) return new Promise(() => {});
  // A last question in Practice is still part of its game.
  if (isBack && visit.isAtTable) return;
  let disappointment;
  if (!isBack)
    disappointment = await (game ? visit.enter({ ...ownRoom(), ...choices }) : createRoom(visit));
  try {
    if (!isBack) await visit.ask({ type: "add_walter" });
    await visit.deal();
    return disappointment;
  } catch (error) {
    // Whoever stopped waiting never saw this table, and must not find it beside their next.
    if (visit.closed && !isBack) forgetRoom(visit.view.room.code);
    // The room is ours, and its lobby has the buttons to finish the job.
    if (!codeOf(error)) throw error;
    return error;
  }
}

/** @param {Visit} visit @param {string} code */
export async function watchRoom(visit, code) {
  // This device may have a seat there, which is then offered.
  if (!savedRoom(code)) await restoreSeats();
  await visit.enter({ type: "watch", room: code });
}

/**
 * Goes back to this device's seats. With none, it sits down or looks on.
 * @param {Visit} visit @param {RoomLink} link
 * @param {{sitsDown?: boolean, tapped?: boolean}} how Only a tap takes a seat back from Walter.
 * @returns {Promise<unknown>} Why a seat that was expected is not ours.
 */
export async function enterRoom(visit, { code, keys, cutShort }, { sitsDown, tapped = false }) {
  const isMissing = !savedRoom(code);
  const known = [...savedKeys(code), ...formerKeys(code)];
  // The address no longer has them, and the server may be slow to answer.
  for (const key of keys) saveKey(code, key);
  if (isMissing) await restoreSeats();
  let refusal = cutShort ? new Refusal("bad_seat_link") : undefined;
  /** @type {Refusal | undefined} */
  let linkRefusal = refusal;
  const [held, former] = [savedKeys(code), formerKeys(code)];
  // The owner may have brought a former key's seat back.
  for (const key of [...held, ...former]) {
    try {
      await visit.enter({ type: "resume", room: code, key, take_back: tapped });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "seat_gone" && !held.includes(key)) continue;
      refusal = error;
      if (error.code !== "seat_gone") break;
      // A key that never worked here is more likely cut short than lost.
      if (!known.includes(key) && keys.includes(key) && !isParting(error))
        refusal = new Refusal("bad_seat_link");
      if (keys.includes(key)) linkRefusal = refusal;
    }
  }
  if (visit.seats.length) return linkRefusal;
  if (codeOf(refusal) === "is_tournament" || isErased(refusal)) throw refusal;
  const isNotFound = ["no_such_room", "seat_gone", "bad_seat_link"].includes(codeOf(refusal));
  if (isNotFound && !savedRoom(code)?.queued) noteKnown(code, false);
  if (codeOf(refusal) === "no_such_room") throw held.length ? new Refusal("expired") : refusal;
  // Whoever came for their own seat must not be made a second player.
  const isNewcomer = !linkRefusal && !savedKeys(code).length && !savedRoom(code)?.queued;
  if (sitsDown && isNewcomer) return sitDownIfNobodyIsMissing(visit, code);
  await watchRoom(visit, code);
  return linkRefusal ?? refusal;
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
  if (awaySeats(room).length || namesakeAt(room, ownPerson().name)) return;
  const refusal = await visit.join(apartFrom(ownPerson(), everyoneAt(room))).catch((e) => e);
  if (refusal && !NO_SEAT_FOR_NOW.has(codeOf(refusal))) throw refusal;
  // The screen shows the lock itself, for just as long as it is true.
  return codeOf(refusal) === "room_locked" ? undefined : refusal;
}
