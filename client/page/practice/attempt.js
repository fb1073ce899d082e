import { signal } from "@preact/signals";

import { playSound } from "../device/sound.js";
import { faceUp } from "../engine/cards.js";
import { interject } from "../speech/speech.js";
import { announce } from "../state/notices.js";
import { spokenSum } from "../speech/sums.js";
import { t } from "../words/t.js";
import { MISSES_BEFORE_TELLING, promptFor } from "./hints.js";
import { compareOf, solutionOf } from "./problem.js";

/** @import { Answer, Problem } from "./problem.js" */

/** @param {string} text */
function tell(text) {
  announce(text);
  interject(text);
}

/** A child's tries at one problem, at the table or afterwards. */
export class Attempt {
  misses = signal(0);
  #onAnswer;

  /** @param {Problem} problem @param {(value: Answer, isRight: boolean) => void} onAnswer */
  constructor(problem, onAnswer) {
    this.problem = problem;
    this.solution = solutionOf(problem);
    this.#onAnswer = onAnswer;
  }

  get prompt() {
    return promptFor(this.problem, this.misses.value);
  }

  /** The cards, where the question does not name them: "7, 5" or "one half, three quarters". */
  get spokenCards() {
    const { rules, plays } = this.problem;
    if (!["tens", "hundreds", "fraction"].includes(compareOf(rules))) return "";
    return t("speech.cards", { cards: plays.map((play) => spokenSum(faceUp(play), rules)) });
  }

  /** Whether a hand points to this answer. @param {Answer} value */
  pointsTo(value) {
    return this.misses.value >= MISSES_BEFORE_TELLING && value === this.solution;
  }

  /** @param {Answer} value */
  answer(value) {
    const isRight = value === this.solution;
    if (isRight) playSound("pop");
    else this.misses.value++;
    tell(isRight ? t("practice.right") : this.prompt);
    this.#onAnswer(value, isRight);
  }
}
