// A tournament's players, as the page's shared components and sentences take them.

import { FACES, MAX_SEATS } from "../protocol/declared.js";
import { shownName } from "../words/t.js";
import { playersOf } from "./questions.js";

/** @import { Entrant } from "../protocol/types.js" */
/** @import { Face } from "../protocol/views.js" */
/** @typedef {Pick<Entrant, "id" | "name" | "face">} Someone In the tournament, or removed from it. */

/** @type {Face} */
export const WALTER = { seat: 5, walter: true };

/** They have no seat to take a colour from. The colours move on each time the animals run out, so
 * that a child who cannot read can tell two foxes apart.
 * @param {Someone} player @returns {Face} */
export const faceOfEntrant = ({ id, face }) => ({
  seat: (id - 1 + Math.floor((id - 1) / FACES.length)) % MAX_SEATS,
  face,
});

/** @param {Someone} player */
export const nameOfEntrant = ({ name }) => shownName(name);

/** @param {import("../protocol/types.js").Tournament} view @param {number} id */
export function findPlayer(view, id) {
  /** @type {Entrant | undefined} */
  const player = playersOf(view, [id])[0];
  return { player, name: player ? nameOfEntrant(player) : "" };
}
