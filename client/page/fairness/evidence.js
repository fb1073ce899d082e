// What this browser saw of a deal while it was played, kept to hold the server to it afterwards.

import { loadList, store } from "../device/storage.js";
import { spelled } from "../engine/cards.js";
import { eventsOf } from "../protocol/views.js";
import { dealOf, noteGoingBack } from "./going-back.js";
import { GAMES_KEPT, noteShownSalt, sentSalt, shownSalt } from "./salts.js";

/** @import { Game, GameEvent, Values, View } from "../protocol/types.js" */

/**
 * @typedef {object} Evidence
 * @property {string} id The room and the game's number.
 * @property {string} commitment As we first saw it.
 * @property {boolean} seenBeforeDeal Whether that was before the cards were dealt.
 * @property {string} salt Ours, if the server took it; else as we first saw it.
 * @property {boolean} saltInDoubt We sent another, which the server never said it took.
 * @property {"ours" | "theirs" | "outrun" | "unused"} [shown] What became of a salt that the room showed before the deal. "outrun": it was used, though we offered another.
 * @property {string} [deal] The commitment and salt that the game itself showed.
 * @property {boolean} [hasEnded] Whether we saw its secret.
 * @property {Values} [rules]
 * @property {number} [firstStep] Missing if we came after the first cards were shown.
 * @property {Record<number, string[]>} [seen] The face-up cards by step, spelt as in a record's digest.
 * @property {{laid: (string | null)[]}[]} [hands] What the first release kept in place of those three: the top of each dealt deck.
 */

// A deal that arrives this near the end of a countdown is the server's own, and not the host's.
const COUNTDOWN_SLACK_MS = 300;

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

/** The server has granted our `start`, so no other salt than the one we sent will do.
 * @param {string} commitment @param {string} salt */
export function vouchForSalt(commitment, salt) {
  const evidence = loadList("deals").find((deal) => deal.commitment === commitment);
  if (evidence) keep({ ...evidence, salt, saltInDoubt: false });
}

/**
 * @param {View | null} before @param {View} view @param {GameEvent[] | null} events
 * @param {number | null} dealsAtMs When the countdown of `before` was to run out.
 */
export function witness(before, { room, game }, events, dealsAtMs) {
  if (!events) noteGoingBack({ room, game });
  noteShownSalt(`${room.code}/${(game?.number ?? 0) + 1}`, room, events !== null);
  if (!game) return;
  const evidence = evidenceOf(room.code, game);
  if (evidence && game.result && !evidence.hasEnded)
    keep(Object.assign(evidence, { hasEnded: true }));
  if (evidence) return noteCards(evidence, events ?? []);
  const shown = shownSalt(idOf(room.code, game));
  if (game.result && !shown) return;
  const wasHere = (before?.game?.number ?? 0) === game.number - 1;
  const promise = shown?.commitment ?? (wasHere ? before?.room.commitment : null);
  const hasRunOut = (dealsAtMs ?? Infinity) - performance.now() < COUNTDOWN_SLACK_MS;
  const commitment = promise ?? game.commitment;
  const untouched = game.battle === 0 && game.table.length === 0;
  keep({
    id: idOf(room.code, game),
    commitment,
    deal: dealOf(game),
    hasEnded: Boolean(game.result),
    seenBeforeDeal: Boolean(promise),
    salt: game.salt,
    saltInDoubt: game.salt !== (sentSalt(commitment) ?? game.salt),
    ...(shown && weighShownSalt(shown, game.salt, events !== null && hasRunOut)),
    // They may have been changed since a game that is over.
    rules: game.result ? undefined : room.rules,
    firstStep: untouched ? game.step : undefined,
  });
}

/**
 * A host who deals by hand may bring another salt, so only the server's own deal is held to the one
 * that it showed.
 * @param {import("./salts.js").ShownSalt} shown @param {string} used @param {boolean} isServersDeal
 * @returns {Partial<Evidence>}
 */
function weighShownSalt({ commitment, salt, wasSwapped }, used, isServersDeal) {
  const ours = sentSalt(commitment);
  if (used === ours) return { shown: "ours" };
  if (used === salt) return { shown: ours ? "outrun" : "theirs" };
  return wasSwapped || isServersDeal ? { salt } : { shown: "unused" };
}

/** @param {Evidence} evidence @param {GameEvent[]} events */
function noteCards(evidence, events) {
  const [reveal] = eventsOf(events, "revealed");
  if (!reveal) return;
  const plays = reveal.cards.map(spelled);
  keep({ ...evidence, seen: { [reveal.step]: plays, ...evidence.seen } });
}
