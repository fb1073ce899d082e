// The step that Practice is asking about, kept so that a reload asks it again. The server tells of
// a step only once.

import { loadList, store } from "./storage.js";

/** @import { Game, GameEvent, View } from "../protocol/types.js" */
/**
 * @typedef {object} OpenQuestion
 * @property {string} room
 * @property {string} [tournament]
 * @property {number[]} seats Those who are asked.
 * @property {Game} before
 * @property {Game} after
 * @property {GameEvent[]} events
 */

const ROOMS_KEPT = 4;

/** @param {string} room @returns {OpenQuestion[]} */
const elsewhere = (room) => loadList("questions").filter((open) => open.room !== room);

/** Names can be erased, so none is kept. @param {Game} game */
const nameless = (game) => ({
  ...game,
  players: game.players.map(({ seat, deck, won, out }) => ({ seat, deck, won, out })),
});

/** @param {OpenQuestion} question */
export function keepQuestion(question) {
  const kept = { ...question, before: nameless(question.before), after: nameless(question.after) };
  store("questions", [kept, ...elsewhere(question.room)].slice(0, ROOMS_KEPT));
}

/** @param {string} room @param {Game} after Another tab may have kept a later one. */
export function forgetQuestion(room, after) {
  const kept = loadList("questions").find((open) => open.room === room);
  if (kept?.after.number === after.number && kept.after.step === after.step)
    store("questions", elsewhere(room));
}

/** Null once those who were asked have turned up other cards.
 * @param {View} view @returns {OpenQuestion | null} */
export function questionOpenAt({ room, game }) {
  /** @type {OpenQuestion | undefined} */
  const kept = loadList("questions").find((open) => open.room === room.code);
  if (!game || kept?.after.commitment !== game.commitment) return null;
  const { seats, before, after } = kept;
  const satOutAWar =
    after.table.length > 0 &&
    !seats.some((seat) => after.fighting.includes(seat)) &&
    (game.table.length ? game.table[0].card === after.table[0].card : true) &&
    game.battle <= after.battle + 1;
  if (game.step !== after.step && !satOutAWar) return null;
  const named = (/** @type {Game} */ then) => ({
    ...then,
    players: then.players.map((player, index) => ({ ...game.players[index], ...player })),
  });
  return { ...kept, before: named(before), after: named(after) };
}
