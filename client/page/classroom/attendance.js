// How a device with no organiser's key follows a class: with the code alone, with a lesson's word, or
// in a child's place. Whenever it loses one of these, it falls back to the one before.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { wallClockMs } from "../device/clock.js";
import { randomToken } from "../device/random.js";
import { replaceLesson, savedLesson } from "../device/saved-lesson.js";
import { load, storeInTab } from "../device/storage.js";
import { codeOf, Refusal } from "../net/connection.js";
import { sumOf, talliesOf } from "../practice/tallies.js";
import { notices, report } from "../state/notices.js";

/** @import { Stay } from "../tournament/stay.js" */
/** @typedef {"wrong_word" | "old_word" | "place_taken" | "replaced" | "freed" | "removed" | "lost"} Note */
/** @typedef {{lesson: number, player: number, key: string, ticket: string}} Waiting */

// A reload keeps these. Opening the link again, as the next child would, does not.
const CONFIRMED = "lesson-confirmed";
const WAITING = "lesson-waiting";
const FAREWELL_MS = 20_000;
// The server tells only those who have a place, so a locked one is tried now and then.
const KNOCK_EVERY_MS = 2000;

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Refusal ? error.reason : undefined);

class Attendance {
  /** Whether it is between two ways in, so that the stay's picture is not yet true. */
  isMoving = signal(false);
  /** Whether whoever holds the tablet has said that the place is theirs. */
  isConfirmed = signal(Boolean(load(CONFIRMED)));
  /** Why the child has to choose again. */
  note = signal(/** @type {Note | null} */ (null));
  /** The place that the child wants in a locked lesson, and the number to show the teacher. */
  waiting = signal(/** @type {Waiting | null} */ (load(WAITING)));
  /** The answers of the lesson that has just ended, for a few moments. */
  farewell = signal(/** @type {{right: number, asked: number} | null} */ (null));
  /** @type {string | undefined} */
  #word;
  /** @type {string | undefined} */
  #key;
  #farewellTimer = 0;
  #knockTimer = 0;
  #knocking = new AbortController();
  #stay;
  #code;

  /** @param {Stay} stay */
  constructor(stay) {
    this.#stay = stay;
    this.#code = stay.view.code;
    this.#key = stay.me && stay.key;
  }

  /** @param {string} [linkWord] @returns {() => void} Stops it. */
  open(linkWord) {
    const stay = this.#stay;
    const saved = savedLesson(this.#code);
    stay.fallBack = (refusal) => this.#part(refusal);
    if (!stay.me) {
      this.#confirm(false);
      // The key that was saved has just been refused.
      if (saved?.key) replaceLesson({ ...saved, key: undefined });
      const word = linkWord ?? saved?.word;
      if (word && stay.view.phase === "playing" && !stay.view.lesson)
        this.#move(() => this.#watch(word, linkWord ? "old_word" : null));
    }
    const waiting = this.waiting.value;
    if (!stay.me && waiting?.lesson === stay.view.round) this.#wait(waiting);
    else this.stopWaiting();
    const stop = effect(() => this.#followLesson());
    return () => {
      stop();
      this.stopWaiting();
      this.#confirm(false);
    };
  }

  /** @param {string} word */
  async tryWord(word) {
    this.note.value = null;
    try {
      await this.#stay.enter({ type: "watch_tournament", tournament: this.#code, word });
    } catch (error) {
      if (reasonOf(error) !== "wrong_word") throw error;
      this.note.value = "wrong_word";
    }
  }

  /** A new key each time, since one that the teacher has put out cannot take that place again.
   * @param {number} player */
  async takePlace(player) {
    const key = randomToken();
    this.stopWaiting();
    // It is saved first, in case the answer is lost.
    this.#save(key);
    try {
      await this.#askFor(player, key);
    } catch (error) {
      if (codeOf(error) === "hung_up") return;
      this.#save();
      this.#takeRefusal(error, player, key);
    }
  }

  /** A tab that waits saves nothing, since the key that is saved may be another tab's.
   * @param {Waiting} waiting */
  async #knock(waiting) {
    const { player, key } = waiting;
    if (this.isMoving.value) return this.#wait(waiting);
    this.#knocking = new AbortController();
    try {
      await this.#askFor(player, key, this.#knocking.signal);
      this.#save(key);
      this.stopWaiting();
    } catch (error) {
      if (codeOf(error) !== "hung_up") this.#takeRefusal(error, player, key);
    }
  }

  stopWaiting() {
    clearTimeout(this.#knockTimer);
    this.#knocking.abort();
    storeInTab(WAITING, (this.waiting.value = null));
  }

  keepPlace() {
    this.#confirm(true);
  }

  givePlaceUp() {
    return this.#stay.ask({ type: "leave" });
  }

  /** @param {number} player @param {string} key @param {AbortSignal} [signal] */
  async #askFor(player, key, signal) {
    const word = this.#stay.view.lesson?.word ?? "";
    this.note.value = null;
    this.#confirm(true);
    await this.#stay.enter(
      { type: "take_place", tournament: this.#code, word, player, key },
      signal,
    );
    this.#key = key;
  }

  /** @param {unknown} error @param {number} player @param {string} key */
  #takeRefusal(error, player, key) {
    this.#confirm(false);
    if (error instanceof Refusal && error.ticket)
      return this.#wait({ lesson: this.#stay.view.round, player, key, ticket: error.ticket });
    this.stopWaiting();
    const reason = reasonOf(error);
    if (reason === "place_taken") this.note.value = reason;
    else if (reason === "no_such_player") this.note.value = "removed";
    else if (reason !== "wrong_word") throw error;
  }

  /** @param {Waiting} waiting */
  #wait(waiting) {
    storeInTab(WAITING, (this.waiting.value = waiting));
    this.#knockTimer = setTimeout(() => this.#knock(waiting).catch(report), KNOCK_EVERY_MS);
  }

  /** @param {boolean} isConfirmed */
  #confirm(isConfirmed) {
    storeInTab(CONFIRMED, (this.isConfirmed.value = isConfirmed));
  }

  /** @param {string} [key] */
  #save(key) {
    const { view, lessonEndsAtMs } = this.#stay;
    const endsAtMs = wallClockMs() + lessonEndsAtMs - performance.now();
    replaceLesson(view.lesson ? { code: view.code, word: view.lesson.word, endsAtMs, key } : null);
  }

  #followLesson() {
    const { view, isOrganiser } = this.#stay;
    if (this.isMoving.value || isOrganiser) return;
    this.#word = view.lesson?.word;
    const saved = savedLesson(this.#code);
    if (!view.lesson && this.waiting.peek()) this.stopWaiting();
    if (view.phase === "playing") this.farewell.value = null;
    else this.note.value = null;
    // Another tab may know the word of a lesson that this one does not.
    if (view.lesson ? view.lesson.word !== saved?.word : saved && view.phase !== "playing")
      this.#save();
  }

  /** @param {Refusal} refusal */
  #part(refusal) {
    const { code } = refusal;
    const saved = savedLesson(this.#code);
    const answers = sumOf(talliesOf({ tournament: this.#code }));
    const hadPlace = Boolean(this.#key);
    const isOver = code === "lesson_ended" || refusal.reason === "wrong_word" || !saved;
    // In another tab, the next child may already have a place.
    if (saved && saved.key === this.#key)
      replaceLesson(isOver ? null : { ...saved, key: undefined });
    this.#key = undefined;
    this.#confirm(false);
    // A screen reader would show the next child this one's last answers.
    notices.announcements.value = [];
    this.#move(async () => {
      await this.#watch(isOver ? undefined : this.#word, null);
      if (!hadPlace || code === "left") return;
      if (this.#stay.view.lesson)
        this.note.value =
          code === "replaced" || code === "freed" || code === "removed" ? code : "lost";
      else if (this.#stay.view.phase !== "playing") this.#sayFarewell(answers);
    });
  }

  /** @param {{right: number, asked: number}} answers */
  #sayFarewell(answers) {
    this.farewell.value = answers;
    clearTimeout(this.#farewellTimer);
    this.#farewellTimer = setTimeout(() => (this.farewell.value = null), FAREWELL_MS);
  }

  /** @param {string | undefined} word @param {Note | null} noteIfOld */
  async #watch(word, noteIfOld) {
    try {
      await this.#stay.enter({ type: "watch_tournament", tournament: this.#code, word });
    } catch (error) {
      if (reasonOf(error) !== "wrong_word") throw error;
      if (savedLesson(this.#code)?.word === word) replaceLesson(null);
      this.note.value = noteIfOld;
      await this.#watch(undefined, null);
    }
  }

  /** @param {() => Promise<void>} go */
  async #move(go) {
    this.isMoving.value = true;
    try {
      await go();
      this.isMoving.value = false;
    } catch (error) {
      if (this.#stay.closed) return;
      if (!(error instanceof Refusal)) return report(error);
      if (savedLesson(this.#code)) replaceLesson(null);
      this.#stay.end(error);
    }
  }
}

/** @typedef {Attendance} Attending */

/** @param {Stay} stay @param {string} [word] The link's. */
export function useAttendance(stay, word) {
  const attendance = useMemo(() => new Attendance(stay), [stay]);
  useLayoutEffect(() => attendance.open(word), [attendance]);
  return attendance;
}
