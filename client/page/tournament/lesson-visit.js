// A child's visit to a lesson's table. It hands in each first answer, and outlives the table, which
// is deleted as soon as it has been counted.

import { effect, untracked } from "@preact/signals";

import { questionOpenAt } from "../device/open-questions.js";
import { codeOf } from "../net/connection.js";
import { talliesOf } from "../practice/tallies.js";
import { report } from "../state/notices.js";
import { Visit } from "../state/visit.js";

/** @import { Entry } from "../net/session.js" */
/** @import { Request } from "../protocol/types.js" */

// The table has been sealed or deleted, or the place is another's. The class says what comes next.
const MOVED_ON = ["not_playing", "no_such_room", "seat_gone", "not_seated", "closed"];

/** @param {unknown} error */
export const reportUnlessMovedOn = (error) => MOVED_ON.includes(codeOf(error)) || report(error);

export class LessonVisit extends Visit {
  /** @type {number[]} */
  #seats = [];
  #sentStep = -1;
  /** @type {Promise<unknown>} */
  #handingIn = Promise.resolve();

  /** @override */
  get seats() {
    return super.seats.length ? (this.#seats = super.seats) : this.#seats;
  }

  /** Whether the game is over, and its last question or its praise is still on show. */
  get isFinishing() {
    return this.seats.length > 0 && this.view.room.phase !== "playing" && this.isOnShow.value;
  }

  /** @override @param {Entry} entry */
  async enter(entry) {
    await super.enter(entry);
    if (this.closed) return;
    const room = this.view.room.code;
    // The tally is stored, so an answer that a reload caught on its way is sent again.
    const stopHandingIn = effect(() => {
      const [{ step = -1, first = null } = {}] = talliesOf({ room, game: 1 });
      if (step > this.#sentStep) untracked(() => this.#handIn({ step, value: first }));
    });
    // A tablet that slept through the game's end has yet to ask the last question.
    const wake = () => void (questionOpenAt(this.view) && (this.isOnShow.value = true));
    const stopSkipping = effect(() => this.#skipWhatWasMissed());
    document.addEventListener("visibilitychange", wake);
    this.listen({
      onClose() {
        stopHandingIn();
        stopSkipping();
        document.removeEventListener("visibilitychange", wake);
      },
    });
  }

  /** An answer that the next flip overtook would count for nothing.
   * @override @param {Request} request @param {number | null} [seat] */
  async ask(request, seat) {
    if (request.type === "flip") await this.#handingIn;
    await super.ask(request, seat);
  }

  /** The last cards may have turned while the line was down. The next game must not wait for
   * an answer to a question that cannot be asked. */
  #skipWhatWasMissed() {
    const { game } = this.view;
    if (this.isAtTable || !game?.result || questionOpenAt(this.view)) return;
    const step = game.step - 1;
    if (step > this.#sentStep) untracked(() => this.#handIn({ step, value: null, skip: true }));
  }

  /** @param {{step: number, value: number | null, skip?: boolean}} answer */
  #handIn(answer) {
    this.#sentStep = answer.step;
    this.#handingIn = this.ask({ type: "answer", ...answer }).catch(reportUnlessMovedOn);
  }
}
