// A tournament's players, as the page's shared components and sentences take them.

import { MAX_SEATS } from "../protocol/declared.js";
import { shownName } from "../words/t.js";

/** @import { Entrant } from "../protocol/types.js" */
/** @import { Face } from "../protocol/views.js" */

/** @type {Face} */
export const WALTER = { seat: 5, walter: true };

/** They have no seat to take a colour from. @param {Entrant} player @returns {Face} */
export const faceOfEntrant = ({ id, face }) => ({ seat: (id - 1) % MAX_SEATS, face });

/** @param {Entrant} player */
export const nameOfEntrant = ({ name }) => shownName(name);
