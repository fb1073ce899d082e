// The results as a sheet, written so that a double click opens it right.

import { shownName, t } from "../words/t.js";
import { nameOfEntrant } from "./people.js";
import { byPlace, cardsAt, outcomeAt, playersOf, tableOf } from "./questions.js";

/** @import { Tournament, TournamentTable } from "../protocol/types.js" */

// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA = /^[\s\p{Cf}]*[=+\-@]/u;
const NUMBER_OR_TRUTH = /^([\d\s.,:/%$€£()e+-]*\d[\s%€)]*|true|false)$/i;

/** An apostrophe keeps a spreadsheet from running "=1+1", or making 7 of "007".
 * @param {string | number} value */
function field(value) {
  if (typeof value === "number" || !value) return String(value);
  const plain = value.normalize("NFKC");
  const guard = FORMULA.test(plain) || NUMBER_OR_TRUTH.test(plain) ? "'" : "";
  return `"${guard}${value.replaceAll('"', '""')}"`;
}

/** Where decimals have a comma, spreadsheets expect semicolons. @param {string} locale */
export const separatorFor = (locale) => ((1.5).toLocaleString(locale).includes(",") ? ";" : ",");

/** @param {Tournament} view @param {TournamentTable[]} tables @param {number} player */
function roundFields(view, tables, player) {
  const table = tableOf(tables, player);
  if (!table || table.friendly) return ["", "", ""];
  const others = playersOf(view, table.players).filter(({ id }) => id !== player);
  const outcome = outcomeAt(table, player);
  return [
    others.map(nameOfEntrant).join(", ") || shownName("Walter"),
    outcome ? t("tournament.sheet.outcome", { outcome }) : "",
    cardsAt(table, player) ?? "",
  ];
}

/** @param {Tournament} view @param {TournamentTable[][]} rounds @param {string} separator */
export function resultsSheet(view, rounds, separator) {
  const headings = [
    ...["place", "name", "wins", "cards"].map((id) => t(`tournament.${id}`)),
    ...rounds.flatMap((_, index) =>
      ["against", "result", "cards"].map((id) => t(`tournament.sheet.${id}`, { round: index + 1 })),
    ),
  ];
  const rows = byPlace(view).map((player) => [
    player.late ? "" : player.place,
    nameOfEntrant(player),
    player.wins,
    player.cards,
    ...rounds.flatMap((tables) => roundFields(view, tables, player.id)),
  ]);
  const lines = [headings, ...rows].map((row) => `${row.map(field).join(separator)}\r\n`);
  return BYTE_ORDER_MARK + lines.join("");
}
