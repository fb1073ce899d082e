// Which handler each request has in a room on the device. This folder is a subset of the server's
// room/, with the same names for files and handlers.

import * as leaving from "./leaving.js";
import * as ownership from "./ownership.js";
import * as party from "./party.js";
import * as people from "./people.js";
import * as playing from "./playing.js";
import { Refused } from "./refusal.js";
import * as replay from "./replay.js";
import * as score from "./score.js";
import * as seating from "./seating.js";
import * as view from "./view.js";

/** @import { Context, Handler, Room, Wire } from "./types.js" */

/** These need another device. The parity test sends every request that is not listed here. */
export const UNSUPPORTED = [
  "watch",
  "open_room",
  "peek",
  "queue",
  "unqueue",
  "claim",
  "answer_claim",
  "undo_claim",
  "admit",
  "add_person",
  "keep_key",
  "drop_key",
  "make_owner",
  "leave_cards",
  "create_tournament",
  "join_tournament",
  "resume_tournament",
  "watch_tournament",
  "round_tables",
  "next_round",
  "end_round",
  "remove_player",
  "rename_player",
  "hand_back",
  "configure_tournament",
  "restore_player",
  "erase_player",
  "end_tournament",
  "add_organiser",
  "drop_organiser",
  "add_players",
  "set_level",
  "start_lesson",
  "end_lesson",
  "take_place",
  "free_place",
  "let_in",
  "report",
  "answer",
];

/** @type {Record<string, Handler | undefined>} */
const HANDLERS = {
  join: seating.join,
  resume: seating.resume,
  leave: leaving.leave,
  add_walter: seating.addWalter,
  remove: leaving.remove,
  restore_seat: seating.restoreSeat,
  erase: ownership.erase,
  configure: seating.configure,
  profile: people.profile,
  start: playing.start,
  flip: playing.flip,
  auto: playing.auto,
  cover: playing.cover,
  finish: playing.finish,
  next_salt: party.nextSalt,
  reset_score: score.resetScore,
};

/** The answers to requests that only ask.
 * @type {Record<string, ((room: Room, request: Wire) => Wire) | undefined>} */
export const REPLIES = { results: view.results, history: replay.history, record: replay.record };

/** Changes the room, and returns the events. After a refusal, the room is to be thrown away.
 * @param {Room} room @param {Wire} request @param {Context} context */
export function apply(room, request, context) {
  const handler = HANDLERS[request.type];
  if (!handler) throw new Refused("bad_message");
  return handler(room, request, context);
}
