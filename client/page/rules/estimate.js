// How long a game will take, in words.

import { packOf } from "../engine/cards.js";
import { comparisonOf } from "../engine/comparison.js";
import { MIN_SEATS } from "../protocol/declared.js";
import { t } from "../words/t.js";
import { forEngine } from "./choices.js";

// A guess at how long people take over a step, used only for "about so many minutes".
const SECONDS_PER_TAP = 2.5;
const BIG_TABLE = 4;
const SUGGESTED_SHARE = 0.2;
const FEWEST_BATTLES = 3;

/** With no war, which only shortens a quick game.
 * @param {import("../engine/types.js").Rules} rules @param {number} players */
function mostBattles(rules, players) {
  const cards = packOf(rules).length;
  // It takes two to go on, so one odd card makes no difference.
  const hand = Math.floor(cards / players) + Number(rules.deal === "all" && cards % players > 1);
  const turns = rules.mode === "quick" ? Math.floor(hand / comparisonOf(rules).cardsUp) : Infinity;
  return Math.min(turns, rules.battle_limit ?? Infinity);
}

/** A warning, if the game would be over almost at once. It needs no server.
 * @param {import("../protocol/types.js").Values} rules @param {number} seats */
export function tooShort(rules, seats) {
  const players = Math.max(MIN_SEATS, seats);
  const battles = mostBattles(forEngine(rules), players);
  return battles < FEWEST_BATTLES ? t("rules.tooShort", { battles, players }) : null;
}

/**
 * `advice` suggests a battle limit, where someone would be out for most of the game.
 * @param {import("../net/api.js").Length} length
 * @param {import("../protocol/types.js").Values} rules @param {number} players
 * @returns {{text: string, advice?: {text: string, limit: number}}}
 */
export function estimate({ battles, steps, first_out: firstOut }, rules, players) {
  const naturalS = steps * SECONDS_PER_TAP;
  const seconds = Math.min(naturalS, Number(rules.time_limit ?? Infinity));
  const text = t("rules.estimate", {
    players,
    battles: Math.ceil((battles * seconds) / naturalS),
    minutes: Math.ceil(seconds / 60),
  });
  const unlimited = rules.battle_limit === null && rules.time_limit === null;
  if (players < BIG_TABLE || !unlimited || !firstOut || firstOut * 3 > battles) return { text };
  const limit = Math.ceil((battles * SUGGESTED_SHARE) / 10) * 10;
  return { text, advice: { text: t("rules.earlyOut", { battle: firstOut }), limit } };
}
