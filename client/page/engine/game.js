// The rules of docs/rules.md: a deal, and one step from a game to the next.

import { lowestFirst, packOf } from "./cards.js";
import { bestSeats, comparisonOf } from "./comparison.js";
import { cardsHeld, end, highest, seatsOf } from "./ending.js";
import { shuffled } from "./shuffle.js";

/** @import { Game, Hand, Outcome, Play, Rules } from "./types.js" */

/** @param {Rules} rules @param {number[]} seats Lowest first. @param {number[]} seed @returns {Game} */
export function deal(rules, seats, seed) {
  const pack = shuffled(packOf(rules), seed, 0, 0);
  const aside = pack.splice(pack.length - (rules.deal === "even" ? pack.length % seats.length : 0));
  const hands = seats.map((seat, turn) => {
    const deck = pack.filter((_, place) => place % seats.length === turn);
    return { seat, deck, won: [], outAt: null };
  });
  const untouched = { pot: [], table: [], battles: 0, steps: 0, result: null };
  return {
    rules,
    comparison: comparisonOf(rules),
    seed,
    hands,
    aside,
    fighting: seats,
    ...untouched,
  };
}

/** Turns up the next cards: the opening of a battle, or one round of a war.
 * @param {Game} before A game that has not ended. @returns {Outcome} */
export function step(before) {
  // The functions below work on this copy. They replace its lists of cards, and never edit one.
  const game = { ...before, hands: before.hands.map((hand) => ({ ...hand })) };
  /** @type {Outcome} */
  const turn = { game, events: [] };
  game.steps++;

  const cards = handsOf(game, game.fighting).map((hand) => lay(turn, hand));
  turn.events.push({ type: "revealed", cards });
  const best = handsOf(game, bestSeats(cards, game.comparison));
  const left = best.length > 1 ? goToWar(turn, best) : best;
  if (left.length > 1) {
    game.table = [...game.table, ...cards];
    game.fighting = seatsOf(left);
    turn.events.push({ type: "war", seats: game.fighting });
    return turn;
  }

  if (left.length) takePot(turn, left[0]);
  else turn.events.push({ type: "carried" });
  closeBattle(turn);
  const ending = endIfOver(turn, seatsOf(best));
  return ending ? { game: ending.game, events: [...turn.events, ...ending.events] } : turn;
}

/** @param {Game} game @param {number[]} seats */
const handsOf = (game, seats) => game.hands.filter(({ seat }) => seats.includes(seat));

/** In a quick game, won cards are only the score. @param {Game} game @param {Hand} hand */
const playable = (game, hand) => (game.rules.mode === "quick" ? hand.deck.length : cardsHeld(hand));

/** The cards that it could lay face down and still turn up. Negative if it cannot turn up.
 * @param {Game} game @param {Hand} hand */
const spare = (game, hand) => playable(game, hand) - game.comparison.cardsUp;

/** @param {Outcome} turn @param {Hand} hand @returns {Play} */
function lay({ game, events }, hand) {
  const stake = game.table.length ? game.rules.face_down : 0;
  const down = Math.min(stake, spare(game, hand));
  const count = down + game.comparison.cardsUp;
  if (hand.deck.length < count) {
    hand.deck = [...hand.deck, ...shuffled(hand.won, game.seed, game.steps, hand.seat)];
    hand.won = [];
    events.push({ type: "reshuffled", seat: hand.seat });
  }
  const laid = hand.deck.slice(0, count);
  hand.deck = hand.deck.slice(count);
  game.pot = [...game.pot, ...laid];
  const cards = laid.slice(down);
  return { seat: hand.seat, card: cards[0], down, ...(cards.length > 1 && { cards }) };
}

/** Those of the tied who stay in the battle. @param {Outcome} turn @param {Hand[]} tied */
function goToWar(turn, tied) {
  const { game } = turn;
  if (game.rules.short_war === "last_card") return tied.filter((hand) => spare(game, hand) >= 0);
  let staying = tied.filter((hand) => spare(game, hand) >= game.rules.face_down);
  if (!staying.length) {
    const richest = highest(tied, (hand) => playable(game, hand));
    if (richest.length === 1) staying = richest;
  }
  for (const hand of tied) if (!staying.includes(hand)) forfeit(turn, hand);
  return staying;
}

/** @param {Outcome} turn @param {Hand} hand */
function forfeit({ game, events }, hand) {
  const count = playable(game, hand);
  if (!count) return;
  const lost = [...hand.deck, ...hand.won].slice(0, count);
  hand.deck = [];
  hand.won = hand.won.filter((card) => !lost.includes(card));
  game.pot = [...game.pot, ...lost];
  events.push({ type: "forfeited", seat: hand.seat, count });
}

/** @param {Outcome} turn @param {Hand} hand */
function takePot({ game, events }, hand) {
  if (game.rules.mode === "classic" && game.rules.won_cards === "under")
    hand.deck = [...hand.deck, ...shuffled(game.pot, game.seed, game.steps, hand.seat)];
  else hand.won = [...hand.won, ...game.pot];
  events.push({ type: "taken", seat: hand.seat, cards: lowestFirst(game.pot, game.rules) });
  game.pot = [];
}

/** @param {Outcome} turn */
function closeBattle({ game, events }) {
  game.battles++;
  game.table = [];
  for (const hand of game.hands) {
    if (hand.outAt !== null || spare(game, hand) >= 0) continue;
    hand.outAt = game.battles;
    events.push({ type: "out", seat: hand.seat });
  }
  game.fighting = seatsOf(game.hands.filter(({ outAt }) => outAt === null));
}

/** @param {Outcome} turn @param {number[]} lastTie */
function endIfOver(turn, lastTie) {
  const { game } = turn;
  if (game.fighting.length > 1)
    return game.battles === game.rules.battle_limit ? end(game, "battle_limit") : null;
  if (game.rules.mode === "quick") return end(game, "deck_played");
  const [survivor] = handsOf(game, game.fighting);
  if (survivor && game.pot.length) takePot(turn, survivor);
  return end(game, "last_standing", survivor ? [survivor.seat] : lastTie);
}
