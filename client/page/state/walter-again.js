// Going back to a table with Walter, so that the score goes on.

import { ownPerson } from "../device/preferences.js";
import { loneName, noteKnown } from "../device/saved-seats.js";
import { codeOf } from "../net/connection.js";
import { RULE_OPTIONS, SETTING_OPTIONS } from "../protocol/declared.js";
import { defaultsOf } from "../protocol/games.js";

/** @import { SavedRoom } from "../device/saved-seats.js" */
/** @import { Choices, Values } from "../protocol/types.js" */
/** @import { Visit } from "./visit.js" */

// Each costs a connection, and a child is waiting.
const MOST_TRIED = 3;
const UNKNOWN = ["no_such_room", "seat_gone"];

/** On a shared tablet, another name is another child. A table marks a child who is called Walter.
 * @param {string | undefined} name */
const isOwnName = (name) =>
  [ownPerson().name, `${ownPerson().name} 🙂`].some(
    (own) => own.toLowerCase() === name?.toLowerCase(),
  );

/** @param {Choices["rules"]} rules @returns {Values} */
const inFull = (rules) => ({ ...defaultsOf(RULE_OPTIONS), ...rules });

/** @param {Values} wanted @param {Values} values */
const areAmong = (wanted, values) =>
  Object.entries(wanted).every(([name, value]) => values[name] === value);

/**
 * Goes on with the game at one of this child's tables, or sets one up for the next deal. An
 * unfinished game by other rules is left to wait.
 * @param {Visit} visit @param {SavedRoom[]} tables Most recent first. @param {Choices} choices
 * @returns {Promise<boolean>} False if none will do, and the visit is then in no room.
 */
export async function returnToWalter(visit, tables, choices) {
  const rules = inFull(choices.rules);
  const { pace_ms, practice } = defaultsOf(SETTING_OPTIONS);
  const wanted = { rules, settings: { pace_ms, practice, ...choices.settings } };
  const own = tables.filter((table) => table.keys.length === 1 && isOwnName(loneName(table)));
  // Releases did not note a table's rules.
  const sameGame = own.filter((table) => !table.rules || areAmong(rules, inFull(table.rules)));
  const likely = new Set([...sameGame, ...own.filter(({ phase }) => phase === "over")]);
  for (const { code, keys } of [...likely].slice(0, MOST_TRIED)) {
    try {
      await visit.enter({ type: "resume", room: code, key: keys[0], take_back: false });
      if (await setUp(visit, wanted)) return true;
    } catch (error) {
      if (!codeOf(error) || visit.closed) throw error;
      if (UNKNOWN.includes(codeOf(error))) noteKnown(code, false);
    }
    visit.stepOut();
  }
  return false;
}

/** @param {Visit} visit @param {{rules: Values, settings: Values}} wanted
 * @returns {Promise<boolean>} Whether the table will do. It may have changed since it was saved. */
async function setUp(visit, wanted) {
  const { seats, queue, phase, rules, settings } = visit.view.room;
  const people = seats.filter(({ walter }) => !walter);
  if (seats.length !== 2 || people.length !== 1 || queue.length || !isOwnName(people[0].name))
    return false;
  const isSameGame = areAmong(wanted.rules, inFull(rules));
  if (phase === "playing" && !isSameGame) return false;
  if (!isSameGame || !areAmong(wanted.settings, settings))
    await visit.ask({ type: "configure", ...wanted });
  const { face } = ownPerson();
  if (people[0].face !== face) await visit.ask({ type: "profile", face });
  return true;
}
