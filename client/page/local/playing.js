// A game in a room on the device. These change the room that they are given, and return events.

import { end } from "../engine/ending.js";
import { MIN_SEATS } from "../protocol/declared.js";
import { makeRegulars, noteInPerson } from "./ownership.js";
import { Refused } from "./refusal.js";
import { gameOf, lastOutcome, openStep } from "./replay.js";
import { count, startedAgain } from "./score.js";
import { awaited, host, isDealtTo, player, requireNoGame, running } from "./state.js";

/** @import { Rules } from "../engine/types.js" */
/** @import { Context, Handler, Match, Room, Wire } from "./types.js" */

// No step counts for more than this, so that a break costs no playing time.
const MAX_STEP_MS = 15_000;

/** @type {Handler} */
export function start(room, { salt, without }, context) {
  host(room, context);
  requireNoGame(room);
  return deal(room, salt, without ?? [], context);
}

/** With no `salt`, it takes any that a player has given beforehand.
 * @param {Room} room @param {string | null} salt @param {number[]} without @param {Context} context
 * @returns {Wire[]} */
export function deal(room, salt, without, { newSecret }) {
  const players = room.seats
    .filter(({ seat }) => !without.includes(seat))
    .map(({ seat, name }) => ({ seat, name }));
  if (players.length < MIN_SEATS) throw new Refused("too_few_players");
  if (room.champion !== null || room.championLeft) startedAgain(room);
  const last = (room.previous = room.match);
  if (!last)
    makeRegulars(
      room,
      players.map(({ seat }) => seat),
    );
  room.match = {
    number: (last?.number ?? 0) + 1,
    rules: /** @type {Rules} */ (/** @type {unknown} */ (room.rules)),
    players,
    secret: room.nextSecret,
    salt: salt || (room.nextSalt ?? ""),
    stopped: null,
    firstStep: last ? openStep(last) : 1,
    steps: 0,
    flipped: [],
    leavers: [],
    inPerson: [],
    playedMs: 0,
    finishing: false,
    over: false,
  };
  room.nextSecret = newSecret();
  delete room.nextSalt;
  return [{ type: "dealt" }];
}

/** @type {Handler} */
export function flip(room, { game, step }, context) {
  const seat = player(room, context);
  if (hasPassed(room, game)) return [];
  seat.covered = false;
  if (room.match && step < openStep(room.match)) return [];
  const match = running(room);
  if (step !== openStep(match)) throw new Refused("too_early");
  if (match.flipped.includes(seat.seat) || !gameOf(match).fighting.includes(seat.seat)) return [];
  match.flipped.push(seat.seat);
  noteInPerson(room, match, seat.seat);
  const flipped = { type: "flipped", seat: seat.seat };
  return awaited(room, match).length ? [flipped] : [flipped, ...reveal(room, match, context)];
}

/** @type {Handler} */
export function auto(room, { on }, context) {
  Object.assign(player(room, context), { auto: on, covered: false });
}

/** @type {Handler} */
export function cover(room, request) {
  if (hasPassed(room, request.game, request.step)) return;
  const slow = awaited(room, running(room)).find(({ seat }) => seat === request.seat);
  if (!slow) throw new Refused("seat_not_awaited");
  slow.covered = true;
}

/** @type {Handler} */
export function finish(room, { game }, context) {
  if (hasPassed(room, game)) return;
  host(room, context);
  return cutShort(room, context);
}

/** Flips for every seat that has not, and plays the step.
 * @param {Room} room @param {Match} match @param {Context} context @returns {Wire[]} */
export function reveal(room, match, context) {
  const step = openStep(match);
  const flips = gameOf(match)
    .fighting.filter((seat) => !match.flipped.includes(seat))
    .map((seat) => ({ type: "flipped", seat }));
  for (const { seat, auto } of room.seats)
    if (auto && flips.some((each) => each.seat === seat)) noteInPerson(room, match, seat);
  match.steps++;
  match.flipped = [];
  match.playedMs += Math.min(Math.round(context.elapsedMs), MAX_STEP_MS);

  const { game, events } = lastOutcome(match);
  /** @type {Wire[]} */
  const told = events.map((event) => (event.type === "revealed" ? { ...event, step } : event));
  const outOfTime = match.playedMs >= (match.rules.time_limit ?? Infinity) * 1000;
  if (game.result) ended(room, match, context);
  else if (!game.table.length && (outOfTime || match.finishing))
    told.push(...stop(room, match, outOfTime ? "time_limit" : "stopped", context));
  return [...flips, ...told];
}

/** Stops the game now or, in a war, when that battle is over. @param {Room} room @param {Context} context */
export function cutShort(room, context) {
  const match = running(room);
  if (!gameOf(match).table.length) return stop(room, match, "stopped", context);
  match.finishing = true;
  return [];
}

/** Whether the game or step that a sender was looking at is over. Refuses one yet to come.
 * @param {Room} room @param {number} [game] @param {number} [step] */
function hasPassed({ match }, game, step) {
  if (!match) return false;
  for (const [seen, current] of [
    [game, match.number],
    [step, openStep(match)],
  ]) {
    if (typeof seen !== "number") continue;
    if (seen > Number(current)) throw new Refused("too_early");
    if (seen !== current || match.over) return true;
  }
  return false;
}

/** @param {Room} room @param {Match} match @param {string} reason @param {Context} context */
function stop(room, match, reason, context) {
  const game = gameOf(match);
  match.stopped = { battle: game.battles, reason };
  ended(room, match, context);
  return end(game, reason).events;
}

/** @param {Room} room @param {Match} match @param {Context} context */
function ended(room, match, { date }) {
  match.over = true;
  match.finishing = false;
  room.seats = room.seats.filter(({ vacated }) => !vacated);
  for (const seat of room.seats) if (isDealtTo(match, seat)) seat.auto = seat.covered = false;
  count(room, match, date);
}
