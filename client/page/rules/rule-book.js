// "How to play", for the rules that are in force.

import { duration } from "../words/phrases.js";
import { t } from "../words/t.js";

/** @import { Values } from "../protocol/types.js" */

const RANKS = ["2C", "3D", "4S", "5H", "6C", "7D", "8S", "9H", "TC"];
const QUESTIONS = ["suits", "walter", "deck", "whoFights", "anotherTie", "tooFew", "length"];
const PAGE_QUESTIONS = ["home", "later", "wandered", "keyboard", "rigged"];

/** @param {Values} rules */
export function ruleBook(rules) {
  const isNumbers = rules.pack === "numbers";
  const values = {
    mode: String(rules.mode),
    down: Number(rules.face_down),
    won: String(rules.won_cards),
    short: String(rules.short_war),
  };
  const limits = [
    rules.battle_limit && t("book.battleLimit", { battles: rules.battle_limit }),
    rules.time_limit && t("book.timeLimit", { time: duration(Number(rules.time_limit)) }),
  ];
  const ranks = isNumbers ? ["1S", ...RANKS] : [...RANKS, "JD", "QS", "KH", "AS"];
  const exceptions = [
    isNumbers && t("book.numbers"),
    rules.jokers && t("book.jokers"),
    rules.twos_beat_aces && !isNumbers && t("book.twosBeatAces"),
  ];
  return {
    steps: [
      { cards: [undefined, undefined], text: t("book.flip") },
      { cards: ["9H", "4S"], winner: "9H", text: t("book.highest") },
      { cards: ["7D", "7C"], text: t("book.tie", values) },
    ],
    goal: [t("book.goal", values), ...limits].filter(Boolean).join(" "),
    ladder: rules.jokers ? [...ranks, "X1"] : ranks,
    exceptions: exceptions.filter(Boolean).join(" "),
    questions: [...QUESTIONS, ...PAGE_QUESTIONS].map((id) => ({
      question: t(`book.${id}.question`),
      answer: t(`book.${id}.answer`, values),
    })),
  };
}
