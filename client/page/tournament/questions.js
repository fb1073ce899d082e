// Questions that the tournament's screens ask of its views.

/** @import { Entrant, TableFigures, Tournament, TournamentTable } from "../protocol/types.js" */
/** @typedef {"won" | "drew" | "lost"} Outcome */
/** @typedef {{hasLeft: boolean, hasWon: boolean, cards?: number}} Other */
/** @typedef {"away" | "covered" | "slow"} Trouble */

// Several times what a flip takes, and well before Walter steps in.
const SLOW_AFTER_S = { usual: 10, practising: 20 };
// A table is dealt before its players come to it.
const WAY_TO_TABLE_S = 5;
const MOST_PLAYERS = 256;

/** Some of them may be made up, and make way for a newcomer. @param {Tournament} view */
export const isFull = ({ players }) => players.length >= MOST_PLAYERS;

/** @param {TournamentTable[]} tables @param {number} player */
export const tableOf = (tables, player) => tables.find(({ players }) => players.includes(player));

/** Leaves out anyone who has gone since the ids were sent. @param {Tournament} view @param {number[]} ids */
export const playersOf = ({ players }, ids) =>
  ids.flatMap((id) => players.find((player) => player.id === id) ?? []);

/** @param {Tournament} view */
export const byPlace = ({ players }) => [...players].sort((a, b) => a.place - b.place);

/** Null while it is being played, if no person flipped, or if it was written off.
 * @param {TournamentTable} table @param {number} player @returns {Outcome | null} */
export function outcomeAt({ winners, drawn, written_off, unplayed }, player) {
  if (!winners || written_off || unplayed) return null;
  if (!winners.includes(player)) return "lost";
  return drawn || winners.length > 1 ? "drew" : "won";
}

/** @param {TournamentTable} table @param {number} player */
export const cardsAt = ({ cards, players, written_off }, player) =>
  written_off ? undefined : cards?.[players.indexOf(player)];

/** Those at a table who are not among its `players`: Walter, and whoever has left since.
 * @param {TournamentTable} table @returns {Other[]} */
export function othersAt({ walter, gone = 0, winners, drawn, written_off, unplayed }) {
  const others = [...Array(gone).fill(true), ...(walter ? [false] : [])];
  const isWinnerMissing = winners?.length === (drawn ? 1 : 0) && !written_off && !unplayed;
  // Among several, there is no telling which of them it was.
  return others.map((hasLeft) => ({ hasLeft, hasWon: isWinnerMissing && others.length === 1 }));
}

/** Those who could be handed someone's place, since they came later and have no result to lose.
 * @param {Tournament} view @param {TournamentTable[]} tables Of every round. @param {number} owner */
export const newcomersFor = ({ players }, tables, owner) =>
  players.filter(
    ({ id }) => id > owner && !tables.some((table) => table.winners && table.players.includes(id)),
  );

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

/** The same with their cards, which are unknown until its figures have caught up with it.
 * @param {TournamentTable} table @param {TableFigures} [figures] @returns {Other[]} */
export function countedOthersAt(table, figures) {
  const { players, winners } = table;
  const others = othersAt(table);
  if (!figures || (winners && !figures.ended)) return others;
  const seats = figures.seats.filter(({ player }) => player === null || !players.includes(player));
  // Once it is over, the cards of someone who left count for nothing.
  return others.map((other, at) =>
    winners && other.hasLeft ? other : { ...other, cards: seats[at]?.cards },
  );
}

/** The first three places, each with all who share it. Whoever came too late has none.
 * @param {Tournament} view @returns {{place: number, players: Entrant[]}[]} */
export const podiumOf = ({ players }) =>
  [1, 2, 3]
    .map((place) => ({
      place,
      players: players.filter((player) => player.place === place && !player.late),
    }))
    .filter((step) => step.players.length);
