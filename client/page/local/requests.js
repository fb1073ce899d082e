// What each request of a seated player does to a room on the device.

import { recordOf } from "../engine/record.js";
import { historyOf, openStep } from "./match.js";
import { setProfile } from "./naming.js";
import * as playing from "./playing.js";
import { Refused } from "./refusal.js";
import { resetScore } from "./score.js";
import * as seating from "./seating.js";

/** @import { Room, Seat, Wire } from "./types.js" */

const HOSTS_ONLY = ["add_walter", "remove", "configure", "start", "finish", "reset_score"];

/**
 * Changes the room, and returns the events. After a refusal, the room is to be thrown away.
 * @param {Room} room @param {Seat} sender @param {Wire} request
 * @param {{elapsedMs: number, newSecret: () => string}} world
 * @returns {Wire[] | void}
 */
export function apply(room, sender, request, { elapsedMs, newSecret }) {
  const isHost = sender.seat === room.host;
  // The protocol checks a message's form before its sender.
  if (request.type === "configure") seating.chosen(room, request);
  if (isAboutThePast(room, request)) return;
  if (HOSTS_ONLY.includes(request.type) && !isHost) throw new Refused("not_host");
  const named = room.seats.find(({ seat }) => seat === (request.seat ?? sender.seat));
  switch (request.type) {
    case "flip":
      return playing.flip(room, sender, request.step, elapsedMs);
    case "auto":
      return void Object.assign(sender, { auto: request.on, covered: false });
    case "cover":
      return playing.cover(room, request.seat);
    case "start":
      return playing.start(room, request, newSecret);
    case "finish":
      return playing.finish(room);
    case "reset_score":
      playing.requireNoGame(room);
      return resetScore(room);
    case "add_walter":
      return seating.addWalter(room);
    case "configure":
      return seating.configure(room, request);
    case "profile":
      if (named !== sender && !isHost) throw new Refused("not_host");
      if (!named) throw new Refused("no_such_seat");
      return setProfile(room, named, { name: request.name, face: request.face });
    case "leave":
      return seating.vacate(room, sender);
    case "remove":
      if (!named || named === sender) throw new Refused("seat_not_removable");
      return seating.vacate(room, named);
    default:
      throw new Refused("bad_message");
  }
}

/** Whether the game or step that the sender was looking at has passed. @param {Room} room @param {Wire} request */
function isAboutThePast({ match }, { type, game, step }) {
  if (!match) return false;
  // A flip for an old step still takes the seat back from Walter.
  const aims = [[game, match.number], ...(type === "cover" ? [[step, openStep(match)]] : [])];
  for (const [seen, current] of aims.filter(([seen]) => Number.isInteger(seen))) {
    if (seen > current) throw new Refused("too_early");
    if (seen < current || match.over) return true;
  }
  return false;
}

/** The answer to a request that only asks, or null for any other. @param {Room} room @param {Wire} request */
export function answer({ match, previous, counted }, { type, game }) {
  if (type === "history") {
    if (!match) throw new Refused("nothing_dealt");
    return { type, ...historyOf(match) };
  }
  if (type === "results") return { type, results: counted.map(({ summary }) => summary) };
  if (type !== "record") return null;
  const asked = [match, previous, ...counted.map((each) => each.match)].find(
    (each) => each?.over && each.number === (game ?? each.number),
  );
  if (!asked) throw new Refused("no_record");
  return { type, game: asked.number, record: recordOf(asked) };
}

/**
 * What happens next if nobody does anything.
 * @param {Room} room
 * @returns {{kind: "pace" | "patience", ms: number, act: (elapsedMs: number) => Wire[]} | null}
 */
export function nextWait(room) {
  const match = playing.runningMatch(room);
  if (!match) return null;
  const { pace_ms, cover_after_s } = room.settings;
  const slow = playing.awaited(room, match);
  if (!slow.length)
    return { kind: "pace", ms: Number(pace_ms), act: (ms) => playing.reveal(room, match, ms) };
  const keptWaiting = room.seats.some((seat) => seat.key && !seat.covered && !slow.includes(seat));
  if (!cover_after_s || !keptWaiting) return null;
  const act = () => {
    for (const seat of slow) seat.covered = true;
    return [];
  };
  return { kind: "patience", ms: Number(cover_after_s) * 1000, act };
}
