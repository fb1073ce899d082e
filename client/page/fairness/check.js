// Plays a whole game again from its revealed secret, and compares that with what was seen of it.

import { cardsHeld } from "../engine/ending.js";
import { deal } from "../engine/game.js";
import { playOut } from "../engine/record.js";
import { commitmentOf, seedOf } from "../engine/shuffle.js";
import { RULE_OPTIONS } from "../protocol/declared.js";

/** @import { Deal, Game as Replayed } from "../engine/types.js" */
/** @import { Game, Values } from "../protocol/types.js" */
/** @import { Evidence } from "./evidence.js" */
/** @typedef {{subject: string, outcome: "passed" | "unseen" | "failed", cards?: number, battles?: number}} Finding */

const CUT_SHORT = ["stopped", "time_limit"];

/** @type {Record<NonNullable<Evidence["shown"]>, Finding>} */
const SHOWN_SALT = {
  ours: { subject: "givenSalt", outcome: "passed" },
  outrun: { subject: "givenSalt", outcome: "unseen" },
  theirs: { subject: "shownSalt", outcome: "passed" },
  unused: { subject: "shownSalt", outcome: "unseen" },
};

/** @param {Game} game @param {string} secret @param {Evidence} [evidence] @returns {Finding} */
function checkCommitment(game, secret, evidence) {
  const promises = [game.commitment, evidence?.commitment ?? game.commitment];
  const isKept = promises.every((commitment) => commitment === commitmentOf(secret));
  const outcome = !isKept ? "failed" : evidence?.seenBeforeDeal ? "passed" : "unseen";
  return { subject: "commitment", outcome };
}

/** @param {Game} game @param {Evidence} [evidence] @returns {Finding} */
function checkSalt({ salt }, evidence) {
  if (evidence && evidence.salt !== salt) return { subject: "salt", outcome: "failed" };
  if (evidence?.shown && salt) return SHOWN_SALT[evidence.shown];
  if (evidence?.saltInDoubt) return { subject: "ownSalt", outcome: "unseen" };
  return { subject: "salt", outcome: salt ? "passed" : "unseen" };
}

/** Whether each card that we saw is the replay's. @param {Evidence} evidence @param {(step: number) => string | undefined} lineAt */
const matchesInSteps = ({ seen = {} }, lineAt) =>
  Object.entries(seen).flatMap(([step, plays]) => {
    const due = lineAt(Number(step))?.split(" ") ?? [];
    return plays.map((play) => due.includes(play));
  });

/** The same, for what the first release kept. @param {Evidence} evidence @param {Deal} dealt */
function matchesInHands({ hands = [] }, { rules, players, secret, salt }) {
  const seats = players.map(({ seat }) => seat);
  const decks = deal(rules, seats, seedOf(secret, salt)).hands.map(({ deck }) => deck);
  return hands.flatMap(({ laid }, turn) =>
    laid.flatMap((card, place) => (card ? [card === decks[turn]?.[place]] : [])),
  );
}

/** @param {boolean[]} matches @returns {Finding} */
function checkCards(matches) {
  const misplaced = matches.filter((match) => !match).length;
  if (misplaced) return { subject: "cards", outcome: "failed", cards: misplaced };
  return { subject: "cards", outcome: matches.length ? "passed" : "unseen", cards: matches.length };
}

/** @param {Game} game @param {Replayed} replayed @returns {Finding} */
function checkResult({ result, battle, players }, replayed) {
  const { winners, reason, places } = result ?? {};
  const told = [{ winners, reason, places }, battle, players.map(({ deck, won }) => deck + won)];
  const due = [replayed.result, replayed.battles, replayed.hands.map(cardsHeld)];
  const isPossible = reason !== "time_limit" || replayed.rules.time_limit !== null;
  const agrees = isPossible && JSON.stringify(told) === JSON.stringify(due);
  return { subject: "result", outcome: agrees ? "passed" : "failed", battles: battle };
}

/** A newer server may have rules that this page's engine would play wrongly. @param {Values} rules */
const areKnown = (rules) =>
  Object.entries(rules).every(([name, value]) => {
    const option = RULE_OPTIONS.find((each) => each.name === name);
    return option && (option.kind !== "choice" || option.choices.includes(String(value)));
  });

/**
 * @param {Game} game One that has ended.
 * @param {Values} rules Those that it was played by.
 * @param {Evidence} [evidence]
 * @param {boolean} [isSpent] Whether the server went back to this secret. @returns {Finding[]}
 */
export function checkDeal(game, rules, evidence, isSpent = false) {
  const { secret = "", reason = "" } = game.result ?? {};
  const findings = [checkCommitment(game, secret, evidence), checkSalt(game, evidence)];
  // Whoever knew the secret could have picked a salt, so neither proves anything.
  if (isSpent && findings.every(({ outcome }) => outcome !== "failed"))
    findings.splice(0, 2, { subject: "wentBack", outcome: "unseen" });
  if (!areKnown(rules)) return [...findings, { subject: "result", outcome: "unseen" }];

  /** @type {Deal} */
  const dealt = {
    rules: /** @type {any} */ (rules),
    players: game.players,
    secret,
    salt: evidence?.salt ?? game.salt,
    stopped: CUT_SHORT.includes(reason) ? { battle: game.battle, reason } : null,
  };
  const { lines, game: replayed } = playOut(dealt);
  // A room's steps go on counting through a rematch.
  const firstStep = evidence?.firstStep ?? game.step - lines.length;
  const matches = evidence
    ? [
        ...matchesInSteps(evidence, (step) => lines[step - firstStep]),
        ...matchesInHands(evidence, dealt),
      ]
    : [];
  return [...findings, checkCards(matches), checkResult(game, replayed)];
}
