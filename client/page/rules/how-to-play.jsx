import { preferences } from "../device/preferences.js";
import { SIGNS } from "../protocol/sums.js";
import { currentVisit } from "../state/state.js";
import { Card } from "../ui/art.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { withDefaults } from "./choices.js";
import { ruleBook } from "./rule-book.js";

/** @param {{hand: import("./rule-book.js").Hand, compare: string}} props */
const Hand = ({ hand: { cards, worth, wins }, compare }) => (
  <span class="example-hand" data-compare={compare} dir="ltr">
    <span class="example-cards">
      {cards.map((card, at) => (
        <>
          {at > 0 && SIGNS[compare] && <b>{SIGNS[compare]}</b>}
          <Card card={card} look={wins ? "highest" : ""} />
        </>
      ))}
    </span>
    {worth && <b>= {worth}</b>}
  </span>
);

export function HowToPlay() {
  const { rules } = withDefaults(currentVisit()?.view.room ?? preferences.value);
  const { steps, goal, ladder, exceptions, questions } = ruleBook(rules);
  return (
    <Dialog title={t("book.title")}>
      <ol class="stack steps">
        {steps.map(({ hands, text }) => (
          <li>
            <span class="example">
              {hands.map((hand) => (
                <Hand hand={hand} compare={String(rules.compare)} />
              ))}
            </span>
            <span>{text}</span>
          </li>
        ))}
      </ol>
      <p>
        <b>{goal}</b>
      </p>
      {ladder.length > 0 && (
        <>
          <h3>{t("book.order")}</h3>
          <div class="ladder">
            {ladder.map((card) => (
              <Card card={card} />
            ))}
          </div>
        </>
      )}
      {exceptions && <p>{exceptions}</p>}
      <h3>{t("book.questions")}</h3>
      <div>
        {questions.map(({ question, answer }) => (
          <details>
            <summary>{question}</summary>
            <p>{answer}</p>
          </details>
        ))}
      </div>
    </Dialog>
  );
}
