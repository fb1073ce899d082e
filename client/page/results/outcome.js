// How a game ended, in words.

import { nameOf, namesOf, winnersOf } from "../protocol/views.js";
import { hasMessage, t } from "../words/t.js";

/** @import { Game, History } from "../protocol/types.js" */

/** @param {Game} game */
export function verdictOf(game) {
  const names = namesOf(game, winnersOf(game));
  return names.length ? t("results.winners", { names, count: names.length }) : t("results.nobody");
}

/** Why it ended, and where the cards are that nobody holds. @param {Game} game */
export function explanationOf({ result, battle, pot, aside }) {
  if (!battle) return t("results.unplayed");
  const reason = `results.reason.${result?.reason}`;
  const sentences = [
    hasMessage(reason) && t(reason),
    t("results.length", { count: battle }),
    pot > 0 && t("results.leftInMiddle", { count: pot }),
    aside > 0 && t("results.setAside", { count: aside }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Game} game @param {History["biggest_war"]} war */
export function biggestWarOf(game, war) {
  if (!war) return t("results.noWar");
  const { cards, battle, wars, seat } = war;
  return war.taken === false
    ? t("results.biggestWarUnsettled", { cards, battle })
    : t("results.biggestWar", { name: nameOf(game, seat), cards, battle, wars });
}
