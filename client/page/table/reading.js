// Reads a scene aloud as it plays, so that nothing is told before it is shown.

import { hasSums } from "../protocol/sums.js";
import { asDrawn, eventsOf, nameOf } from "../protocol/views.js";
import { cardsLine, takerLine, turnLine, warLine } from "../speech/script.js";
import { say } from "../speech/speech.js";
import { t } from "../words/t.js";
import { sums } from "./sums-part.js";
import { warCry, warsIn } from "./war-cry.js";

/** @import { Scene } from "./types.js" */

/** @param {Scene} scene */
const msLeft = ({ room, playsItself }) => (playsItself ? Number(room.settings.pace_ms) : Infinity);

/** @param {Scene} scene */
const playsOf = ({ room, events }) =>
  eventsOf(events, "revealed")[0].cards.map((play) => ({
    ...play,
    card: asDrawn(play.card, room.rules),
  }));

/** @param {Scene} scene */
function sumLinesOf(scene) {
  const { room, events } = scene;
  const [{ cards }] = eventsOf(events, "revealed");
  return sums?.sumLines(cards, room.rules, msLeft(scene)) ?? { turned: "", settled: "" };
}

/** It never says what a sum comes to, which Practice may be about to ask. @param {Scene} scene */
export function readCards(scene) {
  const isSum = hasSums(scene.room.rules);
  say(isSum ? sumLinesOf(scene).turned : cardsLine(playsOf(scene), msLeft(scene)));
}

/** @param {Scene} scene */
function cryOf(scene) {
  const line = warLine(msLeft(scene));
  return line && warsIn(scene.after) > 1 ? warCry(scene.after) : line;
}

/** @param {Scene} scene */
export function readOutcome(scene) {
  const [taken] = eventsOf(scene.events, "taken");
  const isSum = hasSums(scene.room.rules);
  if (isSum) say(sumLinesOf(scene).settled);
  if (eventsOf(scene.events, "war").length) say(cryOf(scene));
  else if (taken) {
    const taker = { seat: taken.seat, name: nameOf(scene.after, taken.seat) };
    say(takerLine(taker, isSum ? [] : playsOf(scene), msLeft(scene)), { isWhole: true });
  } else if (!scene.playsItself) say(t("table.carried"));
}

/** Returns a function to call whenever the table comes to rest. It speaks once for each step, and
 * again when a shared device is left waiting for someone else.
 * @param {import("../state/visit.js").Visit} visit */
export function turnReader(visit) {
  let last = "";
  function line() {
    const { game } = visit.view;
    if (!game || game.result || visit.closed) return "";
    const awaited = game.awaited.map((seat) => ({ seat, name: nameOf(game, seat) }));
    const text = turnLine(awaited, visit.seats);
    const said = `${game.number} ${game.step} ${text}`;
    return said === last ? "" : ((last = said), text);
  }
  return () => say(line);
}
