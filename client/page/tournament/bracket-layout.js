// Where each table of a knockout stands in its bracket: beside the tables that its players came from.

/** @import { TournamentTable } from "../protocol/types.js" */

/**
 * @typedef {object} Cell
 * @property {TournamentTable} table
 * @property {number} column Its round, from 0.
 * @property {number} row From 0.
 * @property {number} rows At least as many as the tables that lead to it take together.
 * @property {Cell[]} feeders Those tables.
 * @property {boolean} leadsOn
 */

/** Grows a cell downward, and with it those that share its lower edge. @param {Cell | undefined} cell @param {number} rows */
function stretch(cell, rows) {
  if (!cell) return;
  cell.rows += rows;
  stretch(cell.feeders.at(-1), rows);
}

/**
 * A draw sends several people on, and that table is drawn beside the first one's next.
 * @param {TournamentTable[][]} rounds
 * @param {(table: TournamentTable, column: number) => number} rowsNeeded
 * @returns {Cell[]}
 */
export function layOutBracket(rounds, rowsNeeded) {
  const columns = rounds.map((tables) =>
    tables.filter(({ friendly, players }) => !friendly && players.length),
  );
  /** @type {Map<TournamentTable, Cell>} */
  const cells = new Map();
  let nextRow = 0;

  /** @param {TournamentTable} table @param {number} column @param {boolean} leadsOn @returns {Cell} */
  function place(table, column, leadsOn) {
    const row = nextRow;
    const feeders = table.players.flatMap((player) => {
      const last = columns[column - 1]?.find(({ players }) => players.includes(player));
      return last && !cells.has(last) ? place(last, column - 1, true) : [];
    });
    const cell = { table, column, row, rows: nextRow - row, feeders, leadsOn };
    stretch(cell, Math.max(0, rowsNeeded(table, column) - cell.rows));
    nextRow = row + cell.rows;
    cells.set(table, cell);
    return cell;
  }

  for (let column = columns.length - 1; column >= 0; column--)
    for (const table of columns[column]) if (!cells.has(table)) place(table, column, false);
  return [...cells.values()].sort((a, b) => a.column - b.column || a.row - b.row);
}
