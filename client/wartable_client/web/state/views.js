// Questions that several screens ask of a view.

/** @import { Game, GameEvent, Player, Room, Seat } from "../net/protocol.js" */

export const MAX_SEATS = 8;

/** @param {Room} room @param {number | null} number */
export const seatOf = (room, number) => room.seats.find(({ seat }) => seat === number);

/** @param {Game} game @param {number} number */
export const nameOf = (game, number) =>
  game.players.find(({ seat }) => seat === number)?.name ?? "";

/** @param {Player} player */
export const cardsHeld = ({ deck, won }) => deck + won;

/** @param {Seat | undefined} seat */
export const playsItself = (seat) =>
  !seat || seat.walter || seat.covered || (seat.auto && seat.connected);

/** The people whose tap the open step needs. @param {Room} room @param {Game} game */
export const awaitedSeats = (room, game) =>
  game.waiting.filter((seat) => !playsItself(seatOf(room, seat)));

/** @param {Room} room @param {number[]} seats */
export const isAnyCovered = (room, seats) => seats.some((seat) => seatOf(room, seat)?.covered);

/** @param {Room} room */
export const awaySeats = (room) => room.seats.filter((seat) => !seat.walter && !seat.connected);

/** @param {Room} room */
export const hasFreeSeat = (room) => room.seats.length < MAX_SEATS && !room.settings.locked;

/**
 * @template {GameEvent["type"]} T
 * @param {GameEvent[]} events @param {T} type
 */
export const eventsOf = (events, type) =>
  /** @type {Extract<GameEvent, {type: T}>[]} */ (events.filter((event) => event.type === type));
