// "How to play", for the rules that are in force.

import { lowestFirst, packOf } from "../engine/cards.js";
import { bestSeats, comparisonOf } from "../engine/comparison.js";
import { asDrawn } from "../protocol/views.js";
import { duration } from "../words/phrases.js";
import { t } from "../words/t.js";
import { aboutRule, forEngine, selectors, switchedOn } from "./choices.js";

/** @import { Values } from "../protocol/types.js" */

const EXAMPLE = ["9H", "4S"];
const LADDER_SUITS = "CDSH";
const QUESTIONS = ["suits", "walter", "deck", "whoFights", "anotherTie", "tooFew", "length"];
const PAGE_QUESTIONS = ["home", "later", "wandered", "keyboard", "rigged"];

/** One card of each rank, lowest first, in suits of alternate colours. @param {Values} rules */
function ladderOf(rules) {
  const pack = lowestFirst(packOf(forEngine(rules)), forEngine(rules));
  return [...new Set(pack.map(([rank]) => rank))].map((rank, rung) => {
    const cards = pack.filter((card) => card[0] === rank);
    const suit = LADDER_SUITS[rung % LADDER_SUITS.length];
    return asDrawn(cards.find((card) => card[1] === suit) ?? cards[0], rules);
  });
}

/** @param {Values} rules */
export function ruleBook(rules) {
  const values = {
    ...selectors(rules),
    down: Number(rules.face_down),
    won: String(rules.won_cards),
    short: String(rules.short_war),
  };
  const limits = [
    rules.battle_limit && t("book.battleLimit", { battles: rules.battle_limit }),
    rules.time_limit && t("book.timeLimit", { time: duration(Number(rules.time_limit)) }),
  ];
  const exceptions = [
    rules.pack === "numbers" && t("book.numbers"),
    ...switchedOn(rules).map((name) => aboutRule(rules, name)),
  ];
  const example = EXAMPLE.map((card, seat) => ({ seat, card }));
  const [winner] = bestSeats(example, comparisonOf(forEngine(rules)));
  return {
    steps: [
      { cards: [undefined, undefined], text: t("book.flip") },
      { cards: EXAMPLE, winner: EXAMPLE[winner], text: t("book.highest", values) },
      { cards: ["7D", "7C"], text: t("book.tie", values) },
    ],
    goal: [t("book.goal", values), ...limits].filter(Boolean).join(" "),
    ladder: ladderOf(rules),
    exceptions: exceptions.filter(Boolean).join(" "),
    questions: [...QUESTIONS, ...PAGE_QUESTIONS].map((id) => ({
      question: t(`book.${id}.question`),
      answer: t(`book.${id}.answer`, values),
    })),
  };
}
