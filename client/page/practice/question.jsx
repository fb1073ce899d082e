// "Which card is higher?" The turned cards themselves are the answers. The server has long since
// said who won, so this holds back only what the table shows.

import { signal } from "@preact/signals";
import { render } from "preact";

import { pipsOf } from "../art/cards.js";
import { playSound } from "../device/sound.js";
import { numberOf } from "../engine/cards.js";
import { bestSeats, comparisonOf } from "../engine/comparison.js";
import { asDrawn } from "../protocol/views.js";
import { forEngine, selectors } from "../rules/choices.js";
import { interject, say } from "../speech/speech.js";
import { announce } from "../state/notices.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { cardName } from "../words/phrases.js";
import { numeral, t } from "../words/t.js";
import { hintFor } from "./hints.js";
import { countAnswer } from "./tallies.js";

/** @import { Room, ShownCard } from "../protocol/types.js" */
/** @typedef {number | "war"} Answer A seat's card, or a tie. */

/**
 * @typedef {object} Asking
 * @property {Room} room
 * @property {number} game
 * @property {ShownCard[]} plays
 * @property {(seat: number) => HTMLElement} spotOf Where that seat's card lies.
 * @property {(text: string) => void} caption
 * @property {(war: {press: () => void, isHinted: boolean} | null) => void} offerWar
 * @property {Promise<void>} cut Resolves if the game moves on without an answer.
 */

const MISSES_BEFORE_TELLING = 2;

/** Each pip gets its number in turn, as a finger would count them.
 * @param {{card: string, number: number}} props */
function Counting({ card, number }) {
  const pips = pipsOf(card);
  const isJoker = card[0] === "X";
  return (
    <span class="counting" aria-hidden="true" style={{ "--pips": pips.length }}>
      {pips.map(([x, y], index) => (
        <b style={{ left: `${x}%`, top: `${y / 1.4}%`, "--nth": index }}>{numeral(index + 1)}</b>
      ))}
      {!isJoker && <strong>{numeral(number)}</strong>}
    </span>
  );
}

/** @param {Asking} asking @returns {Promise<boolean>} Whether it was answered. */
export async function askWhichIsHigher({ room, game, plays, spotOf, caption, offerWar, cut }) {
  const rules = forEngine(room.rules);
  const values = { ...selectors(room.rules), count: plays.length };
  const best = bestSeats(plays, comparisonOf(rules));
  /** @type {Answer} */
  const solution = best.length > 1 ? "war" : best[0];
  const cards = plays.map(({ card }) => asDrawn(card, room.rules));
  const misses = signal(0);
  const holders = plays.map(() => document.createElement("div"));
  let solve = () => {};
  const solved = new Promise((resolve) => (solve = () => resolve(true)));

  /** @param {string} text */
  function tell(text) {
    caption(text);
    announce(text);
    // Drawing a caption may have rebuilt the seats.
    for (const [index, { seat }] of plays.entries())
      if (!holders[index].isConnected) spotOf(seat).append(holders[index]);
    const isHinted = misses.value >= MISSES_BEFORE_TELLING && solution === "war";
    offerWar({ press: () => answer("war"), isHinted });
  }

  /** @param {Answer} given */
  function answer(given) {
    if (!misses.value) countAnswer(room, game, given === solution);
    if (given === solution) return solve();
    misses.value++;
    const told = solution === "war" ? t("practice.hint.tie") : t("practice.hint.higher", values);
    const hint = misses.value < MISSES_BEFORE_TELLING ? hintFor(plays, room.rules) : told;
    tell(hint);
    interject(hint);
  }

  /** @param {{seat: number, card: string, number: number}} props */
  const Choice = ({ seat, card, number }) => (
    <Button look="answer" guarded onPress={() => answer(seat)}>
      <span class="unseen">{cardName(card)}</span>
      {misses.value > 0 && <Counting card={card} number={number} />}
      {misses.value >= MISSES_BEFORE_TELLING && seat === solution && <Icon name="hand" />}
    </Button>
  );

  const question = t("practice.question", values);
  tell(question);
  say(question);
  for (const [index, { seat, card }] of plays.entries())
    render(
      <Choice seat={seat} card={cards[index]} number={numberOf(card, rules)} />,
      holders[index],
    );
  const isAnswered = await Promise.race([solved, cut.then(() => false)]);
  for (const holder of holders) {
    render(null, holder);
    holder.remove();
  }
  offerWar(null);
  if (isAnswered) {
    caption(t("practice.right"));
    announce(t("practice.right"));
    interject(t("practice.right"));
    playSound("pop");
  }
  return isAnswered;
}
