// Going from one game to another, without losing a house rule unseen.

import { gameOf, houseRulesOf, switchedTo } from "../protocol/games.js";
import { toast } from "../state/notices.js";
import { t } from "../words/t.js";
import { gameName, inWords } from "./choices.js";

/** @import { Values } from "../protocol/types.js" */

/**
 * @param {Values} rules @param {string} game
 * @param {(rules: Values, before: Values) => unknown} choose
 * @param {Values} [byHand] Rules that were just set one by one, even if they add up to a game.
 */
export function switchGame(rules, game, choose, byHand = {}) {
  if (game === gameOf(rules)) return;
  const next = switchedTo(rules, game);
  const lost = Object.entries({ ...byHand, ...houseRulesOf(rules) }).filter(
    ([name, value]) => value && rules[name] === value && next[name] !== value,
  );
  choose(next, rules);
  if (!lost.length) return;
  const replaced = inWords(Object.fromEntries(lost)).join(" · ");
  toast(t("rules.replaced", { game: gameName(game), replaced }), () => choose(rules, next));
}
