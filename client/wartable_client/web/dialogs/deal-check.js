import { icon } from "../art/icons.js";
import { openDialog } from "../draw/dialog.js";
import { element, unseen } from "../draw/dom.js";
import { checkDeal } from "../fairness/check.js";
import { evidenceOf } from "../fairness/evidence.js";
import { words } from "../words.js";

/** @import { Game, Result } from "../net/protocol.js" */

const ICONS = /** @type {const} */ ({ passed: "check", unseen: "question", failed: "close" });

/** @param {string} code @param {Game} game @param {Result} result */
export function showDealCheck(code, game, { secret }) {
  const findings = checkDeal(game, secret, evidenceOf(code, game));
  const outcomes = findings.map(({ outcome }) => outcome);
  const verdict = outcomes.includes("failed")
    ? "unfair"
    : outcomes.includes("unseen")
      ? "partly"
      : "fair";
  const rows = findings.map(({ subject, outcome, cards = 0 }) =>
    element(
      "li",
      outcome,
      icon(ICONS[outcome]),
      unseen(`${words.check.outcomes[outcome]}:`),
      words.check.findings[subject][outcome](cards),
    ),
  );
  openDialog(
    words.check[verdict],
    element("ul", "stack findings", ...rows),
    verdict !== "unfair" && element("p", "aside", words.check.limits),
  );
}
