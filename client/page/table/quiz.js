// Practice at this table: whom to ask, and holding the scene and what follows it for the answer.

import { signal } from "@preact/signals";

import { forgetQuestion, keepQuestion, questionOpenAt } from "../device/open-questions.js";
import { preferences } from "../device/preferences.js";
import { asksForTotal } from "../practice/problem.js";
import { countAnswer, isSolved } from "../practice/tallies.js";
import { eventsOf, playerOf } from "../protocol/views.js";
import { whenLoaded } from "../state/on-demand.js";
import { shieldFromSecondTap, SLOW_DOUBLE_TAP_MS } from "../ui/tap-guard.jsx";

/** @import { Question } from "../practice/tallies.js" */
/** @import { Game, GameEvent, Room, View } from "../protocol/types.js" */
/** @typedef {(view: View, events: GameEvent[] | null) => void} Cue */

const PRAISE_MS = 700;

/** @param {Room} room */
const isPractising = (room) => room.settings.practice || preferences.value.practice;

/** @param {GameEvent[]} events */
const playsIn = (events) => eventsOf(events, "revealed")[0]?.cards ?? [];

/**
 * Everyone who turned up cards gives their total. Who wins is asked only when the game will wait for
 * this device's next flip, or has none to wait for.
 * @param {Room} room @param {Game} after @param {GameEvent[]} events
 * @param {number[]} ours Those of our seats that are played by hand.
 */
function seatsToAsk(room, after, events, ours) {
  const plays = playsIn(events);
  if (!isPractising(room) || plays.length < 2) return [];
  if (asksForTotal(room.rules) || after.result)
    return ours.filter((seat) => plays.some((play) => play.seat === seat));
  return ours.filter((seat) => after.awaited.includes(seat));
}

/** One for each child, or one that they answer together.
 * @param {Room} room @param {Game} after @param {GameEvent[]} events @param {number[]} seats
 * @returns {Question[]} */
function questionsFor(room, after, events, seats) {
  const [{ step, cards: plays }] = eventsOf(events, "revealed");
  const shared = { room, rules: room.rules, game: after.number, step, plays };
  if (!asksForTotal(room.rules)) return [shared];
  return plays
    .filter(({ seat }) => seats.includes(seat))
    .map((play) => ({ ...shared, seat: play.seat, plays: [play] }));
}

export class Quiz {
  /** The answer that is no card, while a question is open. */
  war = signal(/** @type {{press: () => void, isHinted: boolean} | null} */ (null));
  /** @type {WeakMap<GameEvent[], number[]>} Who is asked about each step. */
  #asked = new WeakMap();
  /** What the others play while we answer, when the game is not waiting for us.
   * @type {{step: number, seats: number[], updates: Parameters<Cue>[]} | null} */
  #held = null;
  /** @type {{x: number, y: number} | KeyboardEvent | null} The tap or the key that last flipped. */
  #lastPress = null;
  /** @type {Game | null} The game as it is after the step that is being asked about. */
  #open = null;
  #table;
  #see;

  /** @param {import("./table.js").Table} table @param {Cue} see Shows an update that was held back. */
  constructor(table, see) {
    this.#table = table;
    this.#see = see;
  }

  /** @param {AbortSignal} signal */
  watchPresses(signal) {
    const { node } = this.#table;
    node.addEventListener("pointerdown", ({ x, y }) => (this.#lastPress = { x, y }), { signal });
    addEventListener("keydown", (event) => (this.#lastPress = event), { signal });
  }

  /** Whether these events will be a question, which is then kept for a reload.
   * @param {View} view @param {GameEvent[]} events @param {Game | null | undefined} before @param {number[]} ours */
  expect({ room, game: after }, events, before, ours) {
    const seats = after ? seatsToAsk(room, after, events, ours) : [];
    if (!after || !seats.length) return false;
    const tournament = room.tournament?.code;
    keepQuestion({ room: room.code, tournament, seats, before: before ?? after, after, events });
    this.#asked.set(events, seats);
    if (!after.result && !seats.some((seat) => after.awaited.includes(seat)))
      this.#held = { step: after.step, seats, updates: [] };
    return true;
  }

  /** Plays again the step whose question a reload, a lost line or a hidden tab cut short.
   * @param {View} view @param {number[]} ours @param {Cue} cue */
  resume(view, ours, cue) {
    const open = questionOpenAt(view);
    const seats = open?.seats.filter((seat) => ours.includes(seat)) ?? [];
    if (!open || !seats.length || !isPractising(view.room) || document.hidden) return false;
    const { room } = view;
    const { before, after, events } = open;
    if (questionsFor(room, after, events, seats).every(isSolved)) return false;
    this.#asked.set(events, seats);
    const isLatest = after.step === view.game?.step;
    const playing = { ...room, phase: /** @type {const} */ ("playing") };
    this.#held = null;
    cue({ room: playing, game: before }, null);
    if (!isLatest || !seats.some((seat) => after.awaited.includes(seat)))
      this.#held = { step: after.step, seats, updates: isLatest ? [] : [[view, []]] };
    cue(isLatest ? view : { room: playing, game: after }, events);
    return true;
  }

  get isOpen() {
    return this.#open !== null;
  }

  /** Whether the open question is about this game's latest step. @param {Game | null} game */
  isAbout(game) {
    return (
      this.#open !== null && this.#open.number === game?.number && this.#open.step === game.step
    );
  }

  /** @param {GameEvent[]} events */
  isDue(events) {
    return this.#asked.has(events);
  }

  /** Whether an update must wait for our answer. One in which we play does not. @type {(...update: Parameters<Cue>) => boolean} */
  holdsBack(view, events) {
    const held = this.#held;
    if (!held) return false;
    const isOurs = events && playsIn(events).some(({ seat }) => held.seats.includes(seat));
    if (events && !isOurs && !eventsOf(events, "dealt").length) {
      held.updates.push([view, events]);
      return true;
    }
    this.#held = null;
    return false;
  }

  /** Call it when the table comes to rest. @param {Game | null} game */
  release(game) {
    if (!this.#held || game?.step !== this.#held.step) return;
    const { updates } = this.#held;
    this.#held = null;
    for (const update of updates) this.#see(...update);
  }

  /** @param {import("./types.js").Scene} scene @param {import("./picture.js").Picture} turned */
  async ask({ stage, pause, room, before, after, events }, turned) {
    const seats = this.#asked.get(events) ?? [];
    const questions = questionsFor(room, after, events, seats);
    // While the old step is on show, no tap flips the next card.
    const held = { ...turned, game: { ...turned.game, step: before.step } };
    const cut = pause(Infinity);
    let isCut = false;
    cut.then(() => (isCut = true));
    this.#open = after;
    const asking = whenLoaded(import("../practice/question.jsx"), async ({ ask }) => {
      if (!isCut) this.#ignoreSecondPress();
      for (const question of questions) {
        if (isCut || isSolved(question)) continue;
        await ask({
          question,
          game: after,
          whose: questions.length > 1 ? playerOf(after, Number(question.seat)) : undefined,
          felt: /** @type {HTMLElement} */ (this.#table.node.parentElement),
          spotOf: (seat) => this.#table.seat(seat).spot,
          caption: (caption) => stage.show({ ...held, caption }),
          offerWar: (war) => (this.war.value = war),
          onAnswer: (value) => countAnswer(question, value),
          cut,
        });
      }
      return !isCut;
    });
    const isAnswered = await Promise.race([asking, cut]);
    this.#open = null;
    if (!isAnswered) return;
    forgetQuestion(room.code, after);
    await pause(PRAISE_MS);
  }

  /** Whoever presses twice to flip does not mean the second as an answer. */
  #ignoreSecondPress() {
    const press = this.#lastPress;
    this.#lastPress = null;
    if (!press) return;
    if (!(press instanceof KeyboardEvent)) return shieldFromSecondTap(press);
    /** @param {KeyboardEvent} event */
    const ignore = (event) =>
      event.code === press.code && /^(Digit|Numpad)\d/.test(event.code)
        ? event.stopPropagation()
        : stop();
    const stop = () => removeEventListener("keydown", ignore, true);
    addEventListener("keydown", ignore, true);
    setTimeout(stop, SLOW_DOUBLE_TAP_MS);
  }
}
