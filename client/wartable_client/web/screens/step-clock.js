// How long the open step has been on show. It counts ticks, so the device's clock plays no part.

const TICK_MS = 1000;
// The server counts no more of a step than this toward a time limit; it is also long enough to wait.
const LONGEST_STEP_MS = 15_000;
const LINGERING_MS = 4000;

export class StepClock {
  countedMs = 0;
  #step = 0;
  #timer = 0;
  #onTick;

  /** @param {() => void} onTick */
  constructor(onTick) {
    this.#onTick = onTick;
  }

  get isLingering() {
    return this.countedMs >= LINGERING_MS;
  }

  get isOverdue() {
    return this.countedMs >= LONGEST_STEP_MS;
  }

  /** @param {number} step */
  follow(step) {
    if (step === this.#step) return;
    this.stop();
    this.#step = step;
    this.#timer = setInterval(() => {
      this.countedMs += TICK_MS;
      if (this.isOverdue) clearInterval(this.#timer);
      this.#onTick();
    }, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#step = this.countedMs = 0;
  }
}
