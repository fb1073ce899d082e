// How each game's questions were answered at the first try. It leaves the device only in a class.

import { signal } from "@preact/signals";

import { loadList, store, watchStored } from "../device/storage.js";
import { solutionOf } from "./problem.js";

/** @import { Room, ShownCard, Values } from "../protocol/types.js" */
/** @import { Answer, Problem } from "./problem.js" */

/**
 * @typedef {object} Tally
 * @property {string} room
 * @property {number} game
 * @property {string} [tournament]
 * @property {number} [seat] Missing where children who share a device answer together.
 * @property {number} right
 * @property {number} asked
 * @property {number} [step] The latest that was answered, rightly or not.
 * @property {Answer} [first] The first answer to that step.
 * @property {number} [solved] The latest that was answered rightly in the end.
 * @property {Values} [rules]
 * @property {{step: number, plays: ShownCard[]}[]} [missed] Those not yet put right.
 *
 * @typedef {Problem & {room: Room, game: number, step: number, seat?: number}} Question
 * @typedef {{room: string, game: number} | {tournament: string}} Wanted
 */

// As many as the longest tournament has rounds.
const GAMES_KEPT = 50;
const MISSES_KEPT = 30;

/** Whatever reads a tally follows it, in every tab. */
const changes = signal(0);
watchStored("practice", () => changes.value++);

/** @returns {Tally[]} */
const loadTallies = () => (changes.value, loadList("practice"));

/** @param {Pick<Tally, "room" | "game">} tally */
const gameOf = ({ room, game }) => `${room} ${game}`;

/** @typedef {Pick<Tally, "room" | "game" | "seat">} Whose */

/** @param {Whose} a @param {Whose} b */
const isSame = (a, b) => gameOf(a) === gameOf(b) && a.seat === b.seat;

/** @param {Tally} tally */
function save(tally) {
  const tallies = [tally, ...loadTallies().filter((other) => !isSame(other, tally))];
  const games = [...new Set(tallies.map(gameOf))].slice(0, GAMES_KEPT);
  store(
    "practice",
    tallies.filter((each) => games.includes(gameOf(each))),
  );
  changes.value++;
}

/** @param {Question} question @returns {Tally} */
function tallyFor({ room, game, seat }) {
  const empty = { room: room.code, game, seat, tournament: room.tournament?.code };
  return loadTallies().find((tally) => isSame(tally, empty)) ?? { ...empty, right: 0, asked: 0 };
}

/** Every answer at a table comes here. Only a step's first counts, whichever tab it came from.
 * @param {Question} question @param {Answer} value */
export function countAnswer(question, value) {
  const isRight = value === solutionOf(question);
  const { step, rules, plays } = question;
  const tally = tallyFor(question);
  const isFirst = step > (tally.step ?? -1);
  if (isFirst) {
    Object.assign(tally, { step, first: value, rules, asked: tally.asked + 1 });
    if (isRight) tally.right++;
    else tally.missed = [...(tally.missed ?? []), { step, plays }].slice(-MISSES_KEPT);
  }
  if (isRight) tally.solved = Math.max(step, tally.solved ?? -1);
  save(tally);
}

/** @param {Question} question */
export const isSolved = (question) => question.step <= (tallyFor(question).solved ?? -1);

/** Of one game, or of a whole tournament. @param {Wanted} wanted */
export const talliesOf = (wanted) =>
  loadTallies()
    .filter((tally) =>
      Object.entries(wanted).every(([name, value]) => Reflect.get(tally, name) === value),
    )
    .sort((a, b) => (a.seat ?? 0) - (b.seat ?? 0));

/** @param {Tally[]} tallies */
export const sumOf = (tallies) => ({
  right: tallies.reduce((sum, { right }) => sum + right, 0),
  asked: tallies.reduce((sum, { asked }) => sum + asked, 0),
});

/** It is not offered again. The count of first tries stays. @param {Tally} of @param {number} step */
export function putRight(of, step) {
  const tally = loadTallies().find((each) => isSame(each, of));
  if (tally) save({ ...tally, missed: tally.missed?.filter((miss) => miss.step !== step) });
}
