// Who sits where in a room on the device. These change the room that they are given.

import { MAX_SEATS, RULE_OPTIONS, SETTING_OPTIONS, WALTER_FACE } from "../protocol/declared.js";
import { freeFace, nameFor, numbered } from "./naming.js";
import { withGivenNames } from "./people.js";
import { cutShort } from "./playing.js";
import { Refused } from "./refusal.js";
import { FORMAT, host, isDealtTo, player, requireNoGame, runningMatch } from "./state.js";

/** @import { Option } from "../protocol/types.js" */
/** @import { Context, Handler, Room, Seat, Values, Wire } from "./types.js" */

const SEATS = [...Array(MAX_SEATS).keys()];
const WALTER = "Walter";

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
    host: 0,
    played: 0,
    champion: null,
    match: null,
    previous: null,
    counted: [],
  };
  sitDown(room, request.key, request.name, request.face);
  return room;
}

/** @type {Handler} */
export function join(room, request, context) {
  if (room.seats.some(({ key }) => key === request.key)) return resume(room, request, context);
  if (room.settings.locked) throw new Refused("room_locked");
  if (runningMatch(room)) throw new Refused("too_late_to_join");
  sitDown(room, request.key, request.name, request.face);
}

/** @type {Handler} */
export function resume(room, { key, take_back }) {
  const seat = room.seats.find((each) => each.key === key);
  if (!seat) throw new Refused("seat_gone");
  if (take_back !== false) seat.covered = false;
}

/** @type {Handler} */
export function addWalter(room, _request, context) {
  host(room, context);
  requireNoGame(room);
  sitDown(room, null, WALTER);
}

/** @type {Handler} */
export const leave = (room, _request, context) => vacate(room, player(room, context));

/** @type {Handler} */
export function remove(room, request, context) {
  const remover = host(room, context);
  const seat = room.seats.find((each) => each.seat === request.seat);
  if (!seat || seat === remover) throw new Refused("seat_not_removable");
  return vacate(room, seat);
}

/** Walter plays out the cards of a seat that is left during a game. @param {Room} room @param {Seat} seat */
function vacate(room, seat) {
  const match = runningMatch(room);
  if (match && isDealtTo(match, seat)) {
    if (seat.key) {
      match.leavers.push(seat.seat);
      Object.assign(seat, { name: numbered(room, seat, WALTER), face: WALTER_FACE, wins: 0 });
    }
    Object.assign(seat, { key: null, auto: false, covered: false, vacated: true });
  } else room.seats = room.seats.filter((each) => each !== seat);
  if (room.champion === seat.seat) Object.assign(room, { champion: null, championLeft: true });
  if (room.host === seat.seat) room.host = room.seats.find(({ key }) => key)?.seat ?? null;
  return match && room.host === null ? cutShort(room) : [];
}

/** @type {Handler} */
export function configure(room, request, context) {
  // The protocol checks a message's form before its sender.
  const { rules, settings } = chosen(room, request);
  host(room, context);
  if (Object.keys(room.rules).some((name) => rules[name] !== room.rules[name])) requireNoGame(room);
  Object.assign(room, { rules, settings });
  if (settings.given_names) withGivenNames(room);
}

/** @param {Room} room @param {string | null} key @param {string} name @param {string} [face] */
function sitDown(room, key, name, face) {
  const number = SEATS.find((free) => !room.seats.some(({ seat }) => seat === free));
  if (number === undefined) throw new Refused("no_free_seat");
  const fresh = { name: "", face: WALTER_FACE, wins: 0, auto: false, covered: false };
  const seat = { seat: number, key, ...fresh, vacated: false };
  if (key) seat.face = freeFace(room, seat, face);
  seat.name = nameFor(room, seat, key && room.settings.given_names ? "" : name);
  room.seats = [...room.seats, seat].sort((a, b) => a.seat - b.seat);
}
