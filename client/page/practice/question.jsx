// A question at the table. The server has long since said who won, so this holds back only what
// the table shows.

import { effect, untracked } from "@preact/signals";
import { render } from "preact";

import { playerFace } from "../protocol/views.js";
import { say } from "../speech/speech.js";
import { announce } from "../state/notices.js";
import { Avatar, Name } from "../ui/art.jsx";
import { t } from "../words/t.js";
import { Attempt } from "./attempt.js";
import { Choice, ChoiceList } from "./choices.jsx";
import { Pad } from "./pad.jsx";
import { asksForTotal, compareOf } from "./problem.js";
import { isSolved } from "./tallies.js";

/** @import { Game, Player } from "../protocol/types.js" */
/** @import { Answer } from "./problem.js" */

/**
 * @typedef {object} Asking
 * @property {import("./tallies.js").Question} question
 * @property {Game} game
 * @property {Player} [whose] Named only where children share the device.
 * @property {HTMLElement} felt
 * @property {(seat: number) => HTMLElement} spotOf Where that seat's cards lie.
 * @property {(text: string) => void} caption
 * @property {(war: {press: () => void, isHinted: boolean} | null) => void} offerWar
 * @property {(value: Answer) => void} onAnswer
 * @property {Promise<void>} cut Resolves if the game moves on without an answer.
 */

/** What lies over the felt, if anything. @param {Asking & {attempt: Attempt}} props */
function Slate({ attempt, question: { rules }, game, whose }) {
  const isListed = compareOf(rules) === "fraction" && attempt.misses.value > 0;
  if (!asksForTotal(rules) && !isListed) return null;
  return (
    <div class="slate paper">
      {whose && (
        <p class="whose">
          <Avatar face={playerFace(game, whose.seat)} />
          <Name name={whose.name} />
        </p>
      )}
      {isListed ? <ChoiceList attempt={attempt} /> : <Pad attempt={attempt} />}
    </div>
  );
}

/** @param {Asking} asking @returns {Promise<boolean>} Whether it was answered, here or in another tab. */
export async function ask(asking) {
  const { question, whose, felt, spotOf, caption, offerWar, cut } = asking;
  const attempt = new Attempt(question, asking.onAnswer);
  const isTapped = !asksForTotal(question.rules);
  const slate = felt.appendChild(document.createElement("div"));
  const focused = document.activeElement;
  const holders = (isTapped ? question.plays : []).map((play) => ({
    play,
    node: document.createElement("div"),
  }));
  let solve = () => {};
  const solved = new Promise((resolve) => (solve = () => resolve(true)));

  const stopWatching = effect(() => void (isSolved(question) && solve()));
  const stopPrompting = effect(() => {
    const { prompt } = attempt;
    const isHinted = attempt.pointsTo(null);
    untracked(() => {
      caption(prompt);
      if (isTapped) offerWar({ press: () => attempt.answer(null), isHinted });
      // Drawing a caption may have rebuilt the seats.
      for (const { play, node } of holders) if (!node.isConnected) spotOf(play.seat).append(node);
    });
  });
  const opening = whose
    ? t("practice.whose", { name: whose.name, question: attempt.prompt })
    : attempt.prompt;
  announce(opening);
  // The table has already read out the cards that are tapped.
  if (!isTapped) say(attempt.spokenCards);
  say(opening);
  for (const { play, node } of holders) render(<Choice attempt={attempt} play={play} />, node);
  render(<Slate {...asking} attempt={attempt} />, slate);

  const isAnswered = await Promise.race([solved, cut.then(() => false)]);
  stopWatching();
  stopPrompting();
  const nodes = [slate, ...holders.map(({ node }) => node)];
  const active = document.activeElement;
  const hadFocus = active === document.body || nodes.some((node) => node.contains(active));
  for (const node of nodes) {
    render(null, node);
    node.remove();
  }
  if (hadFocus && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  offerWar(null);
  if (isAnswered) caption(t("practice.right"));
  return isAnswered;
}
