// The page's one state. Screens and dialogs are functions of it, and of the device's preferences,
// and are drawn again when a signal that they read changes.

import { signal } from "@preact/signals";

/** @import { ComponentType } from "preact" */
/** @import { Info } from "../net/api.js" */
/** @import { Refusal } from "../net/connection.js" */
/** @import { SeatRequest } from "./seat-request.js" */
/** @import { Visit } from "./visit.js" */

/**
 * @typedef {object} RoomScreen
 * @property {"room"} name
 * @property {Visit} visit
 * @property {SeatRequest} seatRequest
 * @property {boolean} cameToWatch As a TV does.
 *
 * @typedef {object} EnteringScreen
 * @property {"entering"} name
 * @property {Visit} visit
 * @property {() => unknown} [instead] Does the same on this device, if that can be done.
 *
 * @typedef {object} TournamentScreen
 * @property {"tournament"} name
 * @property {number} id
 * @property {import("../protocol/links.js").RoomLink | null} link Null organises a new one.
 * @property {string} [ownName] Given only by a tap on "Join".
 * @property {boolean} [isClass] With no link, a class is made and not a tournament.
 * @property {import("@preact/signals").Signal<{health: Visit["health"], visit?: Visit, isIdle: boolean} | null>} stay Set once it has been entered.
 *
 * @typedef {{name: "home"} | EnteringScreen | RoomScreen | TournamentScreen | {name: "farewell", refusal: Refusal}} Screen
 * @typedef {{id: number, View: ComponentType<any>, props: object, opener: string}} OpenDialog `opener` names the button that opened it.
 */

export const state = {
  screen: signal(/** @type {Screen} */ ({ name: "home" })),
  /** The last is on top. They all close when the screen changes. */
  dialogs: signal(/** @type {OpenDialog[]} */ ([])),
  /** The names of those who have just come, for the tab's title. */
  arrivals: signal(/** @type {string[]} */ ([])),
  /** What the server says of itself. Null until it has been asked. */
  info: signal(/** @type {Info | null} */ (null)),
  /** Whether the last try at asking for that failed. */
  isServerLost: signal(false),
};

/** The stay in the room that is on screen, if one is. */
export function currentVisit() {
  const screen = state.screen.value;
  if (screen.name === "tournament") return screen.stay.value?.visit;
  return screen.name === "room" ? screen.visit : undefined;
}
