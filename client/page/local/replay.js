// The cards of a stored match, worked out again from its deal.

import { end } from "../engine/ending.js";
import { historyOf } from "../engine/history.js";
import { recordOf, replay } from "../engine/record.js";
import { Refused } from "./refusal.js";

/** @import { Outcome } from "../engine/types.js" */
/** @import { Match, Room, Wire } from "./types.js" */

/** The latest deal, played to its natural end, so that a step costs a look-up. */
let latest = { id: "", outcomes: /** @type {Outcome[]} */ ([]) };

/** The deal, and then each step. @param {Match} match */
function outcomesOf(match) {
  const id = JSON.stringify([match.secret, match.salt, match.rules, match.players]);
  if (id !== latest.id) latest = { id, outcomes: [...replay({ ...match, stopped: null })] };
  return latest.outcomes;
}

/** What the match's last step did. @param {Match} match */
export const lastOutcome = (match) => outcomesOf(match)[match.steps];

/** @param {Match} match */
export function gameOf(match) {
  const { game } = lastOutcome(match);
  return match.stopped ? end(game, match.stopped.reason).game : game;
}

/** The step that is open, as the room numbers it. @param {Match} match */
export const openStep = (match) => match.firstStep + match.steps;

/** @param {Room} room @param {Wire} request */
export function record({ match, previous, counted }, { game }) {
  const asked = [match, previous, ...counted.map((each) => each.match)].find(
    (each) => each?.over && each.number === (game ?? each.number),
  );
  if (!asked) throw new Refused("no_record");
  return { type: "record", game: asked.number, record: recordOf(asked) };
}

/** @param {Room} room */
export function history({ match }) {
  if (!match) throw new Refused("nothing_dealt");
  const outcomes = outcomesOf(match).slice(0, match.steps + 1);
  return { type: "history", game: match.number, step: openStep(match), ...historyOf(outcomes) };
}
