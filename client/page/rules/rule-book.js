// "How to play", for the rules that are in force.

import { lowestFirst, packOf } from "../engine/cards.js";
import { bestSeats, comparisonOf } from "../engine/comparison.js";
import { asWritten, hasSums } from "../protocol/sums.js";
import { asDrawn } from "../protocol/views.js";
import { duration } from "../words/phrases.js";
import { t } from "../words/t.js";
import { aboutRule } from "./about-rule.js";
import { forEngine, selectors, switchedOn } from "./choices.js";
import { worthText } from "./worth.js";

/** @import { Values } from "../protocol/types.js" */

/** @typedef {{cards: (string | undefined)[], worth?: string, wins?: boolean}} Hand */

/** Two hands that differ and two that tie, with a letter for each card's rank.
 * @type {Record<string, string[]>} */
const EXAMPLES = {
  card: ["9", "4", "7", "7"],
  sum: ["75", "63", "64", "82"],
  difference: ["94", "86", "74", "52"],
  product: ["67", "48", "34", "26"],
  fraction: ["34", "25", "24", "36"],
  tens: ["7T", "54", "63", "63"],
  hundreds: ["74T", "652", "83A", "83A"],
};
const EXAMPLE_SUITS = "HSDC";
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

/** @param {Values} rules @param {import("../words/t.js").Values} values
 * @returns {{hands: Hand[], text: string}[]} */
function stepsOf(rules, values) {
  const comparison = comparisonOf(forEngine(rules));
  const plays = EXAMPLES[String(rules.compare)].map((ranks, seat) => {
    const cards = [...ranks].map((rank) => rank + EXAMPLE_SUITS[seat]);
    return { seat, card: cards[0], cards };
  });
  const [winner] = bestSeats(plays.slice(0, 2), comparison);
  const hands = plays.map(({ seat, cards }) => ({
    cards: asWritten(cards, rules),
    worth: hasSums(rules) ? worthText(cards, rules) : undefined,
    wins: seat === winner,
  }));
  const faceDown = { cards: Array(comparison.cardsUp).fill(undefined) };
  const opening = hasSums(rules)
    ? [
        { hands: [faceDown], text: t("book.flipSeveral", { up: String(comparison.cardsUp) }) },
        { hands: [{ ...hands[0], wins: false }], text: t("book.workOut", values) },
      ]
    : [{ hands: [faceDown, faceDown], text: t("book.flip") }];
  return [
    ...opening,
    { hands: hands.slice(0, 2), text: t("book.highest", values) },
    { hands: hands.slice(2), text: t(isHighestCard(rules) ? "book.tie" : "book.anyTie", values) },
  ];
}

/** @param {Values} rules */
const isHighestCard = (rules) => !hasSums(rules) && !rules.lowest_wins;

/** @param {string} id @param {Values} rules */
function answerId(id, rules) {
  if (id === "whoFights" && !isHighestCard(rules)) return "book.whoFights.anyAnswer";
  if (["deck", "tooFew"].includes(id) && hasSums(rules)) return `book.${id}.sumAnswer`;
  return `book.${id}.answer`;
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
  return {
    steps: stepsOf(rules, values),
    goal: [t("book.goal", values), ...limits].filter(Boolean).join(" "),
    ladder: hasSums(rules) ? [] : ladderOf(rules),
    exceptions: exceptions.filter(Boolean).join(" "),
    questions: [...QUESTIONS, ...PAGE_QUESTIONS].map((id) => ({
      question: t(`book.${id}.question`),
      answer: t(answerId(id, rules), values),
    })),
  };
}
