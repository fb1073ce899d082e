// What this browser saw of a deal while it was played, kept to hold the server to it afterwards.

import { randomToken } from "../device/random.js";
import { load, store } from "../device/storage.js";
import { spelled } from "../engine/cards.js";
import { eventsOf } from "../protocol/views.js";

/** @import { Game, GameEvent, Values, View } from "../protocol/types.js" */

/**
 * @typedef {object} Evidence
 * @property {string} id The room and the game's number.
 * @property {string} commitment As we first saw it.
 * @property {boolean} seenBeforeDeal Whether that was before the cards were dealt.
 * @property {string} salt Ours, if the server took it; else as we first saw it.
 * @property {boolean} saltInDoubt We sent another, which the server never said it took.
 * @property {Values} [rules]
 * @property {number} [firstStep] Missing if we came after the first cards were shown.
 * @property {Record<number, string[]>} [seen] The face-up cards by step, spelt as in a record's digest.
 * @property {{laid: (string | null)[]}[]} [hands] What the first release kept in place of those three: the top of each dealt deck.
 */

const GAMES_KEPT = 8;

/** @param {string} name @returns {any[]} */
function loadList(name) {
  const list = load(name);
  return Array.isArray(list) ? list.filter(Boolean) : [];
}

/** @param {string} commitment @returns {string | undefined} */
const sentSalt = (commitment) => loadList("salts").find(([of]) => of === commitment)?.[1];

/** One salt to a commitment: a repeated `start` must not offer the server a choice of two.
 * @param {string} commitment */
export function saltFor(commitment) {
  const salt = sentSalt(commitment) ?? randomToken();
  forgetSalt(commitment);
  store("salts", [[commitment, salt], ...loadList("salts")].slice(0, GAMES_KEPT));
  return salt;
}

/** @param {string} commitment */
export function forgetSalt(commitment) {
  const others = loadList("salts").filter(([of]) => of !== commitment);
  store("salts", others);
}

/** @param {string} code @param {Game} game */
const idOf = (code, game) => `${code}/${game.number}`;

/** @param {string} code @param {Game} game @returns {Evidence | undefined} */
export const evidenceOf = (code, game) =>
  loadList("deals").find(({ id }) => id === idOf(code, game));

/** @param {Evidence} evidence */
function keep(evidence) {
  const others = loadList("deals").filter(({ id }) => id !== evidence.id);
  store("deals", [evidence, ...others].slice(0, GAMES_KEPT));
}

/** The server has granted our `start`, so no other salt than ours will do. @param {string} commitment */
export function vouchForSalt(commitment) {
  const evidence = loadList("deals").find((deal) => deal.commitment === commitment);
  const salt = sentSalt(commitment);
  if (evidence && salt) keep({ ...evidence, salt, saltInDoubt: false });
}

/** @param {View | null} before @param {View} view @param {GameEvent[] | null} events */
export function witness(before, { room, game }, events) {
  if (!game) return;
  const evidence = evidenceOf(room.code, game);
  if (evidence) return noteCards(evidence, events ?? []);
  if (game.result) return;
  const promise = (before?.game?.number ?? 0) === game.number - 1 ? before?.room.commitment : null;
  const commitment = promise ?? game.commitment;
  const untouched = game.battle === 0 && game.table.length === 0;
  keep({
    id: idOf(room.code, game),
    commitment,
    seenBeforeDeal: Boolean(promise),
    salt: game.salt,
    saltInDoubt: game.salt !== (sentSalt(commitment) ?? game.salt),
    rules: room.rules,
    firstStep: untouched ? game.step : undefined,
  });
}

/** @param {Evidence} evidence @param {GameEvent[]} events */
function noteCards(evidence, events) {
  const [reveal] = eventsOf(events, "revealed");
  if (!reveal) return;
  const plays = reveal.cards.map(spelled);
  keep({ ...evidence, seen: { [reveal.step]: plays, ...evidence.seen } });
}
