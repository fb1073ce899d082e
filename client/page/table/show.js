// Joins a visit to the table: updates go to the director, and taps go back as flips.

import { signal } from "@preact/signals";

import { eventsOf, seatOf } from "../protocol/views.js";
import { hush } from "../speech/speech.js";
import { announce, report } from "../state/notices.js";
import { shieldFromDrumming } from "../ui/tap-guard.jsx";
import { narrate } from "./commentary.js";
import { Director } from "./director.js";
import { listenForFlips } from "./input.js";
import { pictureAtRest } from "./picture.js";
import { Quiz } from "./quiz.js";
import { turnReader } from "./reading.js";
import { showEmotes } from "./show-emotes.js";
import { Stage } from "./stage.js";
import { StepClock } from "./step-clock.js";
import { Table } from "./table.js";

/** @import { GameEvent, View } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */
/** @import { Picture } from "./picture.js" */

/** Where the events begin to tell who won. @param {GameEvent[]} events */
const outcomeFrom = (events) => events.findIndex(({ type }) => type === "revealed") + 1;

export class Show {
  table = new Table();
  quiz = new Quiz(this.table, (view, events) => this.#see(view, events));
  /** What the table is showing, which the words around it must agree with. */
  picture = signal(/** @type {Picture | null} */ (null));
  clock = new StepClock(() => this.#visit.health === "ok");
  /** @type {Map<number, number>} The step that each of our seats last tapped for. */
  #taps = new Map();
  /** @type {number[]} Our seats that neither Walter nor Auto play has, which a game's end forgets. */
  #byHand = [];
  /** @type {View["game"]} */
  #lastGame = null;
  #visit;
  #stage;
  #director;
  #readTurn;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#readTurn = turnReader(visit);
    this.#stage = new Stage(this.table, (picture) => {
      this.picture.value = picture;
      this.clock.follow(picture.room.code, picture.game);
      return this.table.draw(picture, visit.seats);
    });
    this.#director = new Director(
      this.#stage,
      () => visit.seats,
      (view) => this.#rest(view),
      (scene, turned) => this.#practise(scene, turned),
      (events) => this.quiz.isDue(events),
    );
  }

  /** Call it once the table is on the page. @returns {() => void} Ends the show. */
  open() {
    const visit = this.#visit;
    const lifetime = new AbortController();
    listenForFlips(
      this.table,
      () => visit.seats,
      (seat, droppedAt) => this.#flip(seat, droppedAt),
      lifetime.signal,
    );
    const stopListening = visit.listen({
      onView: (view, events) =>
        // Connecting again does not take an open question away.
        this.#see(view, events ?? (this.quiz.isAbout(view.game) ? [] : null)),
    });
    this.quiz.watchPresses(lifetime.signal);
    // A hidden tab plays no scenes, and so has asked nothing.
    document.addEventListener(
      "visibilitychange",
      () => this.quiz.isOpen || this.#resume(visit.view),
      { signal: lifetime.signal },
    );
    const stopEmotes = showEmotes(visit);
    visit.isOnShow.value = true;
    this.#see(visit.view, visit.justDealt ? [{ type: "dealt" }] : null);
    return () => {
      stopListening();
      stopEmotes();
      lifetime.abort();
      this.#director.stop();
      // The winner's name may be finished over the results. A cut scene says its last lines first.
      if (visit.closed) setTimeout(hush);
      this.clock.stop();
      this.table.close();
    };
  }

  redraw() {
    this.#director.refresh();
  }

  /** @param {View} view @param {GameEvent[] | null} events */
  #see(view, events) {
    if (this.quiz.holdsBack(view, events)) return;
    // The rematch of a game that was finished early begins at the step that was left open.
    if (!events || eventsOf(events, "dealt").length) this.#taps.clear();
    const { room, game } = view;
    if (!game?.result) {
      const byHand = room.seats.filter(({ auto, covered }) => !auto && !covered);
      this.#byHand = byHand
        .map(({ seat }) => seat)
        .filter((seat) => this.#visit.seats.includes(seat));
    }
    if (game && events) {
      // A child's next game waits for the last answer, even if Walter has been playing for them.
      const ours = game.result && room.tournament?.lesson ? this.#visit.seats : this.#byHand;
      const isHeld = this.quiz.expect(view, events, this.#lastGame, ours);
      const story = narrate(room, game, isHeld ? events.slice(0, outcomeFrom(events)) : events);
      if (story) announce(story);
    }
    this.#lastGame = game;
    if (events || !this.#resume(view)) this.#director.cue(view, events);
  }

  /** @param {View} view */
  #resume(view) {
    return this.quiz.resume(view, this.#visit.seats, (...cue) => this.#director.cue(...cue));
  }

  /** @param {import("./types.js").Scene} scene @param {Picture} turned */
  async #practise(scene, turned) {
    const { room, after, events } = scene;
    if (!this.quiz.isDue(events)) return;
    await this.quiz.ask(scene, turned);
    // A question is also cut short when the table goes, and the next child must not hear of it.
    if (!this.#visit.closed) announce(narrate(room, after, events.slice(outcomeFrom(events))));
  }

  /** @param {View} view */
  #rest({ room, game }) {
    if (room.phase === "playing" && game) {
      const tapped = this.#visit.seats.filter((seat) => this.#taps.get(seat) === game.step);
      this.#stage.show(pictureAtRest(room, game, tapped));
      this.#readTurn();
    } else if (this.#visit.view.room.phase !== "playing") {
      shieldFromDrumming();
      this.#visit.isOnShow.value = false;
    }
    this.quiz.release(game);
  }

  /** A tap answers the step that is on show, so a double tap never plays a battle unseen.
   * @param {number} seat @param {DOMRect} [droppedAt] */
  #flip(seat, droppedAt) {
    this.#stage.tap();
    const { room, game } = this.#visit.view;
    const step = this.table.picture?.game.step;
    if (!game || game.result || step === undefined) return;
    const isOurTurn =
      step === game.step && game.waiting.includes(seat) && this.#taps.get(seat) !== step;
    const { covered, auto } = seatOf(room, seat) ?? {};
    // Even a stale flip takes a seat back from Walter.
    if (!covered && (!isOurTurn || auto)) return;
    if (isOurTurn) {
      this.#taps.set(seat, step);
      if (droppedAt) this.#stage.drops.set(seat, droppedAt);
      this.#director.hurry();
      this.#director.refresh();
    }
    this.#visit.ask({ type: "flip", step, game: game.number }, seat).catch((error) => {
      this.#taps.delete(seat);
      this.#director.refresh();
      report(error);
    });
  }
}
