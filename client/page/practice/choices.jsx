// The answers to "Which wins?": on the cards where they lie, or in a list of their own.

import { pipsOf } from "../art/cards.js";
import { asDrawn } from "../protocol/views.js";
import { Card, Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { cardName } from "../words/phrases.js";
import { numeral } from "../words/t.js";
import { FractionBar } from "./pictures.jsx";
import { compareOf, termsOf } from "./problem.js";

/** @typedef {{attempt: import("./attempt.js").Attempt, play: import("../protocol/types.js").ShownCard}} Props */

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

/** It lies over a seat's cards. @param {Props} props */
export function Choice({ attempt, play }) {
  const { rules } = attempt.problem;
  const terms = termsOf(play, rules);
  const card = asDrawn(play.card, rules);
  const isOne = terms.length === 1;
  return (
    <Button look="answer" guarded onPress={() => attempt.answer(play.seat)}>
      <span class="unseen">
        {isOne ? cardName(card) : terms.map(({ number }) => numeral(number)).join("/")}
      </span>
      {isOne && attempt.misses.value > 0 && <Counting card={card} number={terms[0].number} />}
      {attempt.pointsTo(play.seat) && <Icon name="hand" />}
    </Button>
  );
}

/** @param {Props} props */
function Fraction({ attempt, play }) {
  const numbers = termsOf(play, attempt.problem.rules).map(({ number }) => number);
  return (
    <Button look="fraction-answer" guarded onPress={() => attempt.answer(play.seat)}>
      <span class="unseen">{numbers.map(numeral).join("/")}</span>
      <span class="written" aria-hidden="true">
        {numbers.map((number) => (
          <b>{numeral(number)}</b>
        ))}
      </span>
      {attempt.misses.value > 0 && <FractionBar numbers={numbers} />}
      {attempt.pointsTo(play.seat) && <Icon name="hand" />}
    </Button>
  );
}

/** @param {Pick<Props, "attempt">} props */
export function ChoiceList({ attempt }) {
  const { rules, plays } = attempt.problem;
  if (compareOf(rules) === "fraction")
    return (
      <div key={attempt.misses.value > 0} class={attempt.misses.value ? "bars" : "choices-to-tap"}>
        {plays.map((play) => (
          <Fraction attempt={attempt} play={play} />
        ))}
      </div>
    );
  return (
    <div class="choices-to-tap">
      {plays.map((play) => (
        <div class="card-answer">
          <Card card={asDrawn(play.card, rules)} />
          <Choice attempt={attempt} play={play} />
        </div>
      ))}
    </div>
  );
}
