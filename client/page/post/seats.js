// Whose cards are where.

/** @import { Visit } from "../state/visit.js" */

/** The other people who have left their cards. @param {Visit} visit */
export const waitingCards = ({ seats, view }) =>
  view.room.seats.filter(({ seat, cards_left }) => cards_left && !seats.includes(seat));

/** @param {Visit} visit */
export const ownSeats = ({ seats, view }) =>
  view.room.seats.filter(({ seat }) => seats.includes(seat));
