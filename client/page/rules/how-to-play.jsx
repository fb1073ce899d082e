import { preferences } from "../device/preferences.js";
import { currentVisit } from "../state/state.js";
import { Card } from "../ui/art.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { withDefaults } from "./choices.js";
import { ruleBook } from "./rule-book.js";

export function HowToPlay() {
  const { rules } = withDefaults(currentVisit()?.view.room ?? preferences.value);
  const { steps, goal, ladder, exceptions, questions } = ruleBook(rules);
  return (
    <Dialog title={t("book.title")}>
      <ol class="stack steps">
        {steps.map(({ cards, winner, text }) => (
          <li>
            <span class="example">
              {cards.map((card) => (
                <Card card={card} look={card === winner ? "highest" : ""} />
              ))}
            </span>
            <span>{text}</span>
          </li>
        ))}
      </ol>
      <p>
        <b>{goal}</b>
      </p>
      <h3>{t("book.order")}</h3>
      <div class="ladder">
        {ladder.map((card) => (
          <Card card={card} />
        ))}
      </div>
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
