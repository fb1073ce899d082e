// Apart from choices.js, so that these long texts stay out of the first load.

import { t } from "../words/t.js";
import { selectors } from "./choices.js";

/** @import { Values } from "../protocol/types.js" */

/** What a rule does, in a sentence or two. @param {Values} rules @param {string} name */
export const aboutRule = (rules, name) => t(`options.${name}.about`, selectors(rules));
