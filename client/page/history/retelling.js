// A past game, worked out again from its record, in the views that the table and the chart draw.

import { historyOf } from "../engine/history.js";
import { replay } from "../engine/record.js";
import { WALTER_FACE } from "../protocol/declared.js";

/** @import { Deal, Outcome } from "../engine/types.js" */
/** @import { FinalHand, Game, GameEvent, PastResult, Room } from "../protocol/types.js" */
/** @typedef {{game: Game, events: GameEvent[]}} Moment */

const WALTERS_NAME = /^Walter( \d+)?$/;

/** Whether Walter played out these cards for someone who had left. Older games have no `person`.
 * @param {FinalHand} hand @param {Room} room */
export const wasLeft = ({ name, face, person }, { seats }) =>
  face === WALTER_FACE &&
  !person &&
  !WALTERS_NAME.test(name) &&
  (person === 0 || !seats.some((seat) => seat.walter && seat.name === name));

/** @param {Outcome} outcome @param {number} step @param {PastResult} past @param {Room} room @returns {Moment} */
function momentOf({ game, events }, step, past, room) {
  const { battles, fighting, pot, aside, table, hands, result } = game;
  const players = hands.map(({ seat, deck, won, outAt }, at) => {
    const { name, face } = past.players[at];
    const left = wasLeft(past.players[at], room);
    return { seat, name, face, deck: deck.length, won: won.length, out: outAt !== null, left };
  });
  const told = events.map((event) => (event.type === "revealed" ? { ...event, step } : event));
  return {
    events: /** @type {GameEvent[]} */ (step ? told : [{ type: "dealt" }]),
    game: {
      ...{ number: past.game, step: step + 1, battle: battles, players, table, fighting },
      ...{ pot: pot.length, aside: aside.length, waiting: fighting, awaited: [] },
      ...{ time_left_ms: null, finishing: false, commitment: "", salt: "" },
      result: result && { ...result, secret: "" },
    },
  };
}

/** @param {Deal} record @param {PastResult} past @param {Room} room */
export function retell(record, past, room) {
  const outcomes = [...replay(record)];
  const moments = outcomes.map((outcome, step) => momentOf(outcome, step, past, room));
  // Stopping a game is not a battle.
  const history = {
    game: past.game,
    ...historyOf(record.stopped ? outcomes.slice(0, -1) : outcomes),
  };
  return { rules: record.rules, moments, history, ending: moments[moments.length - 1].game };
}

/** @typedef {ReturnType<typeof retell>} Retelling */
