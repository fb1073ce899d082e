import { cardBack, cardFront } from "../draw/card.js";
import { openDialog } from "../draw/dialog.js";
import { element } from "../draw/dom.js";
import { ruleBook } from "../rule-book.js";
import { words } from "../words.js";

export function showRules() {
  const steps = ruleBook.steps.map(({ cards, winner, text }) => {
    const example = cards.map((card) => {
      const node = card === "back" ? cardBack() : cardFront(card);
      node.classList.toggle("highest", card === winner);
      return node;
    });
    return element("li", {}, element("span", "example", ...example), text);
  });
  const questions = ruleBook.questions.map(([question, answer]) =>
    element("details", {}, element("summary", {}, question), element("p", {}, answer)),
  );
  openDialog(
    words.rulesButton,
    element("ol", "stack steps", ...steps),
    element("p", {}, element("b", {}, ruleBook.goal)),
    element("h3", {}, ruleBook.order),
    element("div", "ladder", ...ruleBook.ladder.map(cardFront)),
    element("h3", {}, ruleBook.questionsHeading),
    element("div", {}, ...questions),
  );
}
