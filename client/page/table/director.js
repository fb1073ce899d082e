// Plays updates in order, and never falls behind: a new reveal cuts the scene before it short.

import { paceOf } from "./pace.js";
import { naturalLengthMs, playScene } from "./scenes.js";

/** @import { GameEvent, View } from "../protocol/types.js" */
/** @import { Stage } from "./stage.js" */
/** @typedef {{view: View, events: GameEvent[] | null}} Cue */

const SCENE_EVENTS = new Set(["dealt", "revealed", "ended"]);

/** @param {Cue} cue */
const hasScene = ({ events }) => events?.some(({ type }) => SCENE_EVENTS.has(type)) ?? false;

export class Director {
  /** @type {Cue[]} */
  #queue = [];
  /** @type {View | null} */
  #shown = null;
  #playing = false;
  #hurried = false;
  #endPause = () => {};
  #stage;
  #ours;
  #rest;
  #quiz;
  #isAsked;

  /** @param {Stage} stage @param {() => number[]} ours @param {(view: View) => void} rest Draws a view with nothing moving.
   * @param {import("./types.js").Scene["quiz"]} quiz
   * @param {(events: GameEvent[]) => boolean} [isAsked] Whether Practice asks about these events. */
  constructor(stage, ours, rest, quiz, isAsked = () => false) {
    this.#stage = stage;
    this.#ours = ours;
    this.#rest = rest;
    this.#quiz = quiz;
    this.#isAsked = isAsked;
  }

  /** @param {View} view @param {GameEvent[] | null} events Null replaces the picture without a scene. */
  cue(view, events) {
    const cue = { view, events };
    if (!events) this.#queue = [];
    this.#queue.push(cue);
    if (!events || hasScene(cue)) this.hurry();
    if (!this.#playing) this.#play();
  }

  /** Ends the scene that is playing. */
  hurry() {
    this.#hurried = true;
    this.#endPause();
  }

  /** Draws the resting picture again. A scene that is playing will do so when it ends. */
  refresh() {
    if (!this.#playing && this.#shown) this.#rest(this.#shown);
  }

  stop() {
    this.#queue = [];
    this.#rest = () => {};
    this.hurry();
  }

  async #play() {
    this.#playing = true;
    try {
      for (let cue; (cue = this.#queue.shift());) {
        const before = this.#shown?.game;
        const { room, game: after } = (this.#shown = cue.view);
        const behind = this.#queue.some(hasScene) || document.hidden;
        this.#stage.tempo = cue.events && !behind ? 1 : 0;
        if (after && cue.events && hasScene(cue) && !behind) {
          this.#hurried = false;
          // A question holds back what follows, so its scene need not keep up with the game.
          const playsItself = !after.result && !after.awaited.length && !this.#isAsked(cue.events);
          const { tempo, isSpeedWar } = paceOf(room, playsItself, naturalLengthMs(cue.events));
          this.#stage.tempo = tempo;
          const pause = (/** @type {number} */ durationMs) => this.#pause(durationMs);
          await playScene({
            stage: this.#stage,
            pause,
            quiz: this.#quiz,
            room,
            before: before ?? after,
            after,
            events: cue.events,
            ours: this.#ours(),
            playsItself,
            isSpeedWar,
          });
        }
        if (!behind || !this.#queue.length) this.#rest(cue.view);
      }
    } finally {
      this.#playing = false;
      this.#stage.tempo = 1;
    }
  }

  /** @param {number} durationMs @returns {Promise<void>} */
  #pause(durationMs) {
    return new Promise((resolve) => {
      if (this.#hurried) return resolve();
      this.#endPause = resolve;
      if (durationMs < Infinity) setTimeout(resolve, durationMs * this.#stage.tempo);
    });
  }
}
