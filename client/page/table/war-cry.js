import { t } from "../words/t.js";

/** @import { Game } from "../protocol/types.js" */

/** How many ties in a row the battle on the table has had. @param {Game} game */
export const warsIn = ({ table }) =>
  Math.max(0, ...table.map(({ seat }) => table.filter((play) => play.seat === seat).length));

/** "War!", then "Double war!" and so on. @param {Game} game */
export function warCry(game) {
  const count = warsIn(game);
  if (count > 3) return t("table.manyWars", { count });
  if (count === 3) return t("table.tripleWar");
  return count === 2 ? t("table.doubleWar") : t("table.war");
}
