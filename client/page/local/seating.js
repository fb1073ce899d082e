// Who sits where in a room on the device. These change the room that they are given.

import { isPlayable } from "../engine/needs.js";
import { MAX_SEATS, RULE_OPTIONS, SETTING_OPTIONS, WALTER_FACE } from "../protocol/declared.js";
import { freeFace, nameFor, numbered, WALTER } from "./naming.js";
import { rename } from "./people.js";
import { Refused } from "./refusal.js";
import {
  FORMAT,
  host,
  isDealtTo,
  newSeat,
  owner,
  requireNoGame,
  runningMatch,
  settleHost,
} from "./state.js";

/** @import { Option } from "../protocol/types.js" */
/** @import { Context, Gone, Handler, Room, Seat, Values, Wire } from "./types.js" */

const SEATS = [...Array(MAX_SEATS).keys()];
const UNDO_LEAVE_S = 600;

/** @param {Option} option @param {any} value */
function allows({ kind, optional, choices, minimum, maximum }, value) {
  if (value === null) return optional;
  if (kind === "choice") return choices.some((choice) => choice === value);
  if (kind === "flag") return typeof value === "boolean";
  return Number.isInteger(value) && value >= Number(minimum) && value <= Number(maximum);
}

/** Every option's value, with the changes made.
 * @param {Option[]} options @param {Values} values @param {Values} [changes] @returns {Values} */
function changed(options, values, changes) {
  for (const [name, value] of Object.entries(changes ?? {})) {
    const option = options.find((each) => each.name === name);
    if (!option || !allows(option, value)) throw new Refused("bad_rules");
  }
  const defaults = Object.fromEntries(options.map((option) => [option.name, option.default]));
  return { ...defaults, ...values, ...changes };
}

/** The rules and settings that a request asks for.
 * @param {{rules: Values, settings: Values}} current @param {Wire} request */
const chosen = (current, request) => ({
  rules: changed(RULE_OPTIONS, current.rules, request.rules),
  settings: changed(SETTING_OPTIONS, current.settings, request.settings),
});

/** @param {Values} rules */
function requirePlayable(rules) {
  if (!isPlayable(rules)) throw new Refused("bad_rules");
}

/** @param {Wire} request @param {Context} context @returns {Room} */
export function create(request, { code, newSecret }) {
  /** @type {Room} */
  const room = {
    format: FORMAT,
    code,
    rank: 0,
    seq: 0,
    ...chosen({ rules: {}, settings: {} }, request),
    nextSecret: newSecret(),
    seats: [],
    host: null,
    lastId: 0,
    gone: [],
    played: 0,
    champion: null,
    match: null,
    previous: null,
    counted: [],
  };
  requirePlayable(room.rules);
  sitDown(room, request.key, request.name, request.face);
  return room;
}

/** @type {Handler} */
export function join(room, request, context) {
  if (room.seats.some(({ key }) => key === request.key)) return resume(room, request, context);
  const gone = goneWith(room, request.key);
  if (request.undo_leave && gone?.hasLeft && context.date - gone.at <= UNDO_LEAVE_S) {
    bringBack(room, gone);
    if (gone.wasHost) giveTableBack(room, gone);
    return;
  }
  if (room.settings.locked) throw new Refused("room_locked");
  if (runningMatch(room)) throw new Refused("too_late_to_join");
  sitDown(room, request.key, request.name, request.face);
}

/** @type {Handler} */
export function resume(room, { key, take_back }) {
  const seat = room.seats.find((each) => each.key === key);
  const gone = goneWith(room, key);
  if (!seat) throw new Refused(!gone ? "seat_gone" : gone.hasLeft ? "seat_left" : "seat_removed");
  if (take_back !== false) seat.covered = false;
}

/** @type {Handler} */
export function addWalter(room, _request, context) {
  host(room, context);
  requireNoGame(room);
  sitDown(room, null, WALTER);
}

/** @type {Handler} */
export function restoreSeat(room, { gone: id }, context) {
  owner(room, context);
  const gone = room.gone.find((each) => each.id === id);
  if (gone) bringBack(room, gone);
  else if (!(id > 0 && id <= room.lastId)) throw new Refused("nothing_to_undo");
}

/** @type {Handler} */
export function configure(room, request, context) {
  // The protocol checks a message's form before its sender.
  const { rules, settings } = chosen(room, request);
  host(room, context);
  requirePlayable(rules);
  // A room from an earlier release lacks the newer rules, which are then at their defaults.
  const before = changed(RULE_OPTIONS, room.rules);
  if (Object.keys(rules).some((name) => rules[name] !== before[name])) requireNoGame(room);
  Object.assign(room, { rules, settings });
  rename(room);
}

/** @param {Room} room @param {string | null} key @param {string} name @param {string} [face] */
function sitDown(room, key, name, face) {
  const gone = goneWith(room, key);
  const seat = { ...(gone?.seat ?? newSeat(key, "", WALTER_FACE)), seat: freeSeat(room) };
  // Whoever was put out finds their score, but comes back as a guest.
  seat.regular &&= Boolean(gone?.hasLeft);
  if (!room.settings.given_names) seat.typedName = "";
  if (key) seat.face = freeFace(room, seat, face);
  seat.name = nameFor(room, seat, key && room.settings.given_names ? "" : name);
  seat.person ||= ++room.lastId;
  place(room, seat, gone);
}

/** With their own cards, if Walter is still playing those out. @param {Room} room @param {Gone} gone */
function bringBack(room, gone) {
  const [match, seat] = [runningMatch(room), gone.seat];
  if (match && match.number === gone.game) {
    match.leavers = match.leavers.filter((number) => number !== seat.seat);
    room.seats = room.seats.filter((each) => each.seat !== seat.seat);
  } else if (isTaken(room, seat.seat) || (match && isDealtTo(match, seat)))
    seat.seat = freeSeat(room);
  if (seat.key) seat.face = freeFace(room, { ...seat, seat: 0 }, seat.face);
  seat.name = numbered(room, seat, seat.name);
  place(room, seat, gone);
  rename(room);
}

/** Nobody keeps what they came into while the host was gone. @param {Room} room @param {Gone} left */
function giveTableBack(room, left) {
  const since = room.gone.filter(({ id }) => id > left.id);
  for (const gone of since) gone.wasHost = false;
  for (const seat of [...room.seats, ...since.map((gone) => gone.seat)])
    seat.regular &&= left.regulars.includes(seat.person);
  room.host = left.seat.seat;
}

/** @param {Room} room @param {Seat} seat @param {Gone} [gone] */
function place(room, seat, gone) {
  room.seats = [...room.seats, seat].sort((a, b) => a.seat - b.seat);
  room.gone = room.gone.filter((each) => each !== gone);
  if (gone?.wasChampion) room.champion = seat.seat;
  settleHost(room);
}

/** @param {Room} room @param {string | null} key */
const goneWith = (room, key) => room.gone.find(({ seat }) => key && seat.key === key);

/** @param {Room} room @param {number} number */
const isTaken = (room, number) => room.seats.some(({ seat }) => seat === number);

/** @param {Room} room */
function freeSeat(room) {
  const number = SEATS.find((each) => !isTaken(room, each));
  if (number === undefined) throw new Refused("no_free_seat");
  return number;
}
