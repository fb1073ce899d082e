// Questions that the tournament's screens ask of its views.

/** @import { Entrant, TableFigures, Tournament, TournamentTable } from "../protocol/types.js" */
/** @typedef {"won" | "drew" | "lost"} Outcome */
/** @typedef {"away" | "covered" | "slow"} Trouble */

// Several times what a flip takes, and well before Walter steps in.
const SLOW_AFTER_S = { usual: 10, practising: 20 };
// A table is dealt before its players come to it.
const WAY_TO_TABLE_S = 5;

/** @param {TournamentTable[]} tables @param {number} player */
export const tableOf = (tables, player) => tables.find(({ players }) => players.includes(player));

/** Leaves out anyone who has gone since the ids were sent. @param {Tournament} view @param {number[]} ids */
export const playersOf = ({ players }, ids) =>
  ids.flatMap((id) => players.find((player) => player.id === id) ?? []);

/** @param {Tournament} view */
export const byPlace = ({ players }) => [...players].sort((a, b) => a.place - b.place);

/** Null while it is being played, or if it was written off.
 * @param {TournamentTable} table @param {number} player @returns {Outcome | null} */
export function outcomeAt({ winners, drawn, written_off }, player) {
  if (!winners || written_off) return null;
  if (!winners.includes(player)) return "lost";
  return drawn || winners.length > 1 ? "drew" : "won";
}

/** @param {TournamentTable} table @param {number} player */
export const cardsAt = ({ cards, players, written_off }, player) =>
  written_off ? undefined : cards?.[players.indexOf(player)];

/** Alone or in a draw, at a table where he plays one person. @param {TournamentTable} table */
export const walterWonAt = ({ winners, drawn, written_off }) =>
  !written_off && Boolean(drawn || winners?.length === 0);

/** Why the organiser might walk over to someone.
 * @param {TableFigures | undefined} figures @param {Pick<Entrant, "id" | "connected">} player
 * @param {Tournament["settings"]} settings @returns {Trouble | null} */
export function troubleAt(figures, player, settings) {
  const seat = figures?.seats.find((each) => each.player === player.id);
  if (!figures || !seat || figures.ended) return null;
  const isOnTheWay = player.connected && figures.waited_s < WAY_TO_TABLE_S;
  if (!seat.connected && !isOnTheWay) return "away";
  if (seat.covered) return "covered";
  const patienceS = settings.practice ? SLOW_AFTER_S.practising : SLOW_AFTER_S.usual;
  return seat.waiting && figures.waited_s >= patienceS ? "slow" : null;
}

/** The Walters at a table. Their cards are unknown until its figures have caught up with it.
 * @param {TournamentTable} table @param {TableFigures} [figures]
 * @returns {{cards?: number, hasWon: boolean}[]} */
export function waltersAt(table, figures) {
  const { players, winners } = table;
  if (!figures || (winners && !figures.ended))
    return players.length < 2 ? [{ hasWon: walterWonAt(table) }] : [];
  const most = Math.max(...figures.seats.map(({ cards }) => cards));
  return figures.seats
    .filter(({ player }) => player === null || !players.includes(player))
    .map(({ cards }) => ({ cards, hasWon: Boolean(winners) && cards === most }));
}

/** The first three places, each with all who share it. A knockout's latecomers have none.
 * @param {Tournament} view @returns {{place: number, players: Entrant[]}[]} */
export const podiumOf = ({ players }) =>
  [1, 2, 3]
    .map((place) => ({
      place,
      players: players.filter((player) => player.place === place && !player.late),
    }))
    .filter((step) => step.players.length);
