// Questions that several screens ask of a view.

import { t } from "../words/t.js";
import { MAX_SEATS, WALTER_FACE } from "./declared.js";

/** @import { Game, GameEvent, Player, Room } from "./types.js" */
/** @typedef {{seat: number, walter?: boolean, face?: string}} Face The seat gives the colour, and `face` the animal. */

/** @param {Room} room @param {number | null} number */
export const seatOf = (room, number) => room.seats.find(({ seat }) => seat === number);

/** @param {Game} game @param {number} number */
export const playerOf = (game, number) => game.players.find(({ seat }) => seat === number);

/** Walter plays on for someone who has left, and what he wins is not theirs.
 * @param {Game} game @param {number} number */
export function nameOf(game, number) {
  const { name = "", left = false } = playerOf(game, number) ?? {};
  if (left && name === "?") return t("tournament.someoneWhoLeft");
  return left ? t("common.walterFor", { name }) : name;
}

/** @param {Game} game @param {number[]} seats */
export const namesOf = (game, seats) => seats.map((seat) => nameOf(game, seat));

/** Whoever sits there now. @param {Room} room @param {number} seat @returns {Face} */
export function faceOf(room, seat) {
  const { walter, face } = seatOf(room, seat) ?? {};
  return { seat, walter, face };
}

/** Whoever played there, who may have gone since. @param {Game} game @param {number} seat @returns {Face} */
export function playerFace(game, seat) {
  /** @type {import("./people.js").KnownPlayer | undefined} */
  const player = playerOf(game, seat);
  return { seat, walter: player?.left || player?.face === WALTER_FACE, face: player?.face };
}

/** In the numbers pack an ace is drawn and named as a 1, so "AS" becomes "1S". Where the
 * cards are digits a ten is a 0, so "TS" becomes "0S".
 * @param {string} card @param {Room["rules"]} rules */
export function asDrawn(card, { pack, compare }) {
  const numbered = pack === "numbers" ? card.replace("A", "1") : card;
  return compare === "tens" || compare === "hundreds" ? numbered.replace("T", "0") : numbered;
}

/** @param {Player} player */
export const cardsHeld = ({ deck, won }) => deck + won;

/** A game that is stopped before any battle has no winner, though its hands are equal.
 * @param {Game} game */
export const winnersOf = ({ result, battle }) => (result && battle > 0 ? result.winners : []);

/** @param {Room} room @param {number[]} seats */
export const coveredAmong = (room, seats) => seats.filter((seat) => seatOf(room, seat)?.covered);

/** @param {Room} room */
export const awaySeats = (room) => room.seats.filter((seat) => !seat.walter && !seat.connected);

/** A party shows its own wins, and at other times the table shows all that were won there.
 * @param {Room} room @param {import("./types.js").Seat} sitter */
export const scoreOf = ({ settings }, { wins, total }) => (settings.first_to ? wins : total);

/** @param {Room} room */
export const hasScore = ({ played, settings, seats }) =>
  played > 0 || Boolean(settings.first_to) || seats.some(({ total }) => total > 0);

/** Those whom a game would wait for: away, and with no cards left to play. @param {Room} room */
export const absentSeats = (room) => awaySeats(room).filter(({ cards_left }) => !cards_left);

/** The queue takes the seats of Walters too. @param {Room} room */
export const admitsToQueue = ({ seats, queue, settings, tournament }) =>
  !tournament &&
  !settings.locked &&
  seats.filter(({ walter }) => !walter).length + queue.filter((w) => w.admitted).length < MAX_SEATS;

/** @param {Room} room */
export const isFull = (room) => room.seats.length >= MAX_SEATS;

/** @param {Room} room */
export const admitsPlayers = (room) => !isFull(room) && !room.settings.locked;

/**
 * @template {GameEvent["type"]} T
 * @param {GameEvent[]} events @param {T} type
 */
export const eventsOf = (events, type) =>
  /** @type {Extract<GameEvent, {type: T}>[]} */ (events.filter((event) => event.type === type));
