// How long the open step has been waited for. It counts ticks, so the device's clock plays no part.

import { signal } from "@preact/signals";

import { load, store } from "../device/storage.js";

const TICK_MS = 1000;
// The server counts no more of a step than this toward a time limit; it is also long enough to wait.
const LONGEST_STEP_MS = 15_000;
const LINGERING_MS = 4000;

export class StepClock {
  #countedMs = signal(0);
  #step = "";
  #timer = 0;
  #isRunning;

  /** @param {() => boolean} isRunning Time with no connection is nobody's dawdling. */
  constructor(isRunning) {
    this.#isRunning = isRunning;
  }

  get countedMs() {
    return this.#countedMs.value;
  }

  get isLingering() {
    return this.countedMs >= LINGERING_MS;
  }

  get isOverdue() {
    return this.countedMs >= LONGEST_STEP_MS;
  }

  /** @param {string} code @param {import("../protocol/types.js").Game} game */
  follow(code, game) {
    const step = `${code}/${game.number}/${game.step}`;
    if (step === this.#step) return;
    // Kept, so that a game's clock does not jump back on a reload.
    const kept = load("step-clock");
    this.stop();
    this.#step = step;
    this.#countedMs.value = kept?.step === step ? Number(kept.countedMs) : 0;
    this.#timer = setInterval(() => {
      if (this.isOverdue) return this.stop();
      if (!this.#isRunning()) return;
      this.#countedMs.value += TICK_MS;
      if (game.time_left_ms !== null) store("step-clock", { step, countedMs: this.countedMs });
    }, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
  }
}
