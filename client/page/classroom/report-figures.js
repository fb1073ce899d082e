// What a child's answers add up to, and what the report makes of them.

/** @import { ChildReport, DayReport, MissedFact } from "../protocol/types.js" */

/** The report says this rule in words, with these same numbers. */
export const RULE = { days: 3, answers: 10, helpBelow: 70, moveUpFrom: 90 };

/** @param {DayReport[]} days */
export const totalOf = (days) => ({
  answered: days.reduce((sum, day) => sum + day.answered, 0),
  right: days.reduce((sum, day) => sum + day.right, 0),
});

/** @param {ChildReport} child */
export const latestFirst = ({ days }) => [...days].sort((a, b) => b.date.localeCompare(a.date));

/** Answers at another level say nothing of this one.
 * @param {ChildReport} child @returns {"help" | "moveUp" | null} */
export function adviceFor(child) {
  const atLevel = latestFirst(child).filter(({ compare }) => compare === child.rules.compare);
  const { answered, right } = totalOf(atLevel.slice(0, RULE.days));
  if (answered < RULE.answers) return null;
  if (100 * right < RULE.helpBelow * answered) return "help";
  return 100 * right >= RULE.moveUpFrom * answered ? "moveUp" : null;
}

/** @param {Pick<MissedFact, "compare" | "cards">} fact Its cards come largest first. */
export function writtenFact({ compare, cards }) {
  const [a, b] = cards;
  if (compare === "sum") return `${a} + ${b} = ${a + b}`;
  if (compare === "difference") return `${a} − ${b} = ${a - b}`;
  if (compare === "product") return `${a} × ${b} = ${a * b}`;
  if (compare === "fraction") return `${b}/${a}`;
  if (compare === "card") return cards.join(a === b ? " = " : " > ");
  return `${cards.join(", ")} → ${Number(cards.join(""))}`;
}
