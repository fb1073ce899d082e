// A tournament's results, as a sheet to download.

import { shownName, t } from "../words/t.js";
import { nameOfEntrant } from "./people.js";
import { byPlace, cardsAt, outcomeAt, playersOf, tableOf } from "./questions.js";

/** @import { Sheet } from "../device/spreadsheet.js" */
/** @import { Tournament, TournamentTable } from "../protocol/types.js" */

/** @param {Tournament} view @param {TournamentTable[]} tables @param {number} player */
function roundCells(view, tables, player) {
  const table = tableOf(tables, player);
  if (!table || table.friendly) return [null, null, null];
  const present = playersOf(view, table.players);
  // A round that was fetched earlier still names those who have gone since.
  const gone = table.gone + table.players.length - present.length;
  const opponents = [
    ...present.filter(({ id }) => id !== player).map(nameOfEntrant),
    ...Array.from({ length: gone }, () => t("tournament.sheet.gone")),
    ...(table.walter ? [shownName("Walter")] : []),
  ];
  const outcome = outcomeAt(table, player);
  return [
    opponents.join(", "),
    outcome && t("tournament.sheet.outcome", { outcome }),
    cardsAt(table, player) ?? null,
  ];
}

/** @param {Tournament} view @param {TournamentTable[][]} rounds @returns {Sheet} */
export const resultsSheet = (view, rounds) => ({
  name: view.code,
  headings: [
    ...[t("tournament.place"), t("tournament.name"), t("tournament.wins"), t("tournament.cards")],
    ...rounds.flatMap((_, index) =>
      ["against", "result", "cards"].map((id) => t(`tournament.sheet.${id}`, { round: index + 1 })),
    ),
  ],
  rows: byPlace(view).map((player) => [
    player.late ? null : player.place,
    nameOfEntrant(player),
    player.wins,
    player.cards,
    ...rounds.flatMap((tables) => roundCells(view, tables, player.id)),
  ]),
});
