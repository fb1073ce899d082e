// A game in a room on the device. These change the room that they are given, and return events.

import { end } from "../engine/ending.js";
import { gameOf, lastOutcome, openStep } from "./match.js";
import { Refused } from "./refusal.js";
import { count, resetScore } from "./score.js";

/** @import { Rules } from "../engine/types.js" */
/** @import { Match, Room, Seat, Wire } from "./types.js" */

// No step counts for more than this, so that a break costs no playing time.
const LONGEST_STEP_MS = 15_000;

/** @param {Room} room */
export const runningMatch = ({ match }) => (match && !match.over ? match : null);

/** @param {Room} room */
function requireGame(room) {
  const match = runningMatch(room);
  if (!match) throw new Refused("no_game_running");
  return match;
}

/** @param {Room} room */
export function requireNoGame(room) {
  if (runningMatch(room)) throw new Refused("only_between_games");
}

/** @param {Match} match @param {Seat} seat */
export const isDealtTo = (match, { seat }) => match.players.some((player) => player.seat === seat);

/** The people who have yet to flip by hand. @param {Room} room @param {Match} match */
export function awaited(room, match) {
  const { fighting } = gameOf(match);
  return room.seats.filter(
    ({ seat, key, auto, covered }) =>
      key && !auto && !covered && fighting.includes(seat) && !match.flipped.includes(seat),
  );
}

/** @param {Room} room @param {Wire} request @param {() => string} newSecret @returns {Wire[]} */
export function start(room, { salt, without }, newSecret) {
  requireNoGame(room);
  const players = room.seats
    .filter(({ seat }) => !without?.includes(seat))
    .map(({ seat, name }) => ({ seat, name }));
  if (players.length < 2) throw new Refused("too_few_players");
  if (room.champion !== null || room.championLeft) resetScore(room);
  const last = (room.previous = room.match);
  room.match = {
    number: (last?.number ?? 0) + 1,
    rules: /** @type {Rules} */ (/** @type {unknown} */ (room.rules)),
    players,
    secret: room.nextSecret,
    salt: salt ?? "",
    stopped: null,
    firstStep: last ? openStep(last) : 1,
    steps: 0,
    flipped: [],
    leavers: [],
    playedMs: 0,
    finishing: false,
    over: false,
  };
  room.nextSecret = newSecret();
  return [{ type: "dealt" }];
}

/** @param {Room} room @param {Seat} seat @param {number} step @param {number} elapsedMs */
export function flip(room, seat, step, elapsedMs) {
  seat.covered = false;
  if (room.match && step < openStep(room.match)) return [];
  const match = requireGame(room);
  if (step !== openStep(match)) throw new Refused("too_early");
  if (match.flipped.includes(seat.seat) || !gameOf(match).fighting.includes(seat.seat)) return [];
  match.flipped.push(seat.seat);
  const flipped = { type: "flipped", seat: seat.seat };
  return awaited(room, match).length ? [flipped] : [flipped, ...reveal(room, match, elapsedMs)];
}

/** @param {Room} room @param {number} number */
export function cover(room, number) {
  const slow = awaited(room, requireGame(room)).find(({ seat }) => seat === number);
  if (!slow) throw new Refused("seat_not_awaited");
  slow.covered = true;
}

/** Flips for every seat that has not, and plays the step.
 * @param {Room} room @param {Match} match @param {number} elapsedMs @returns {Wire[]} */
export function reveal(room, match, elapsedMs) {
  const step = openStep(match);
  const flips = gameOf(match)
    .fighting.filter((seat) => !match.flipped.includes(seat))
    .map((seat) => ({ type: "flipped", seat }));
  match.steps++;
  match.flipped = [];
  match.playedMs += Math.min(Math.round(elapsedMs), LONGEST_STEP_MS);

  const { game, events } = lastOutcome(match);
  /** @type {Wire[]} */
  const told = events.map((event) => (event.type === "revealed" ? { ...event, step } : event));
  const outOfTime = match.playedMs >= (match.rules.time_limit ?? Infinity) * 1000;
  if (game.result) closeMatch(room, match);
  else if (!game.table.length && (outOfTime || match.finishing))
    told.push(...stop(room, match, outOfTime ? "time_limit" : "stopped"));
  return [...flips, ...told];
}

/** Stops the game now or, in a war, when that battle is over. @param {Room} room */
export function finish(room) {
  const match = requireGame(room);
  if (!gameOf(match).table.length) return stop(room, match, "stopped");
  match.finishing = true;
  return [];
}

/** @param {Room} room @param {Match} match @param {string} reason */
function stop(room, match, reason) {
  const game = gameOf(match);
  match.stopped = { battle: game.battles, reason };
  closeMatch(room, match);
  return end(game, reason).events;
}

/** @param {Room} room @param {Match} match */
function closeMatch(room, match) {
  match.over = true;
  match.finishing = false;
  room.seats = room.seats.filter(({ vacated }) => !vacated);
  for (const seat of room.seats) if (isDealtTo(match, seat)) seat.auto = seat.covered = false;
  count(room, match);
}
