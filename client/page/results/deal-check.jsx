import { checkDeal } from "../fairness/check.js";
import { evidenceOf } from "../fairness/evidence.js";
import { isSpent } from "../fairness/going-back.js";
import { isLocalCode } from "../protocol/links.js";
import { openDialog } from "../state/dialogs.js";
import { Icon } from "../ui/art.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

const ICONS = /** @type {const} */ ({ passed: "check", unseen: "question", failed: "close" });

/** @param {import("../state/visit.js").Visit} visit @param {import("../protocol/types.js").Game} game */
export async function showDealCheck(visit, game) {
  const { code } = visit.view.room;
  const evidence = evidenceOf(code, game);
  // The room's own rules may have been changed since the game.
  const rules = evidence?.rules ?? Object(await visit.fetchRecord(game.number)).rules;
  openDialog(DealCheck, {
    findings: checkDeal(game, rules, evidence, isSpent(game.commitment)),
    isLocal: isLocalCode(code),
  });
}

/** @param {{findings: import("../fairness/check.js").Finding[], isLocal: boolean}} props */
function DealCheck({ findings, isLocal }) {
  const outcomes = findings.map(({ outcome }) => outcome);
  const worst = outcomes.find((o) => o === "failed") ?? outcomes.find((o) => o === "unseen");
  const wentBack = worst !== "failed" && findings.some(({ subject }) => subject === "wentBack");
  return (
    <Dialog title={t(`check.verdict.${wentBack ? "wentBack" : (worst ?? "passed")}`)}>
      <ul class="stack findings">
        {findings.map(({ subject, outcome, cards = 0, battles = 0 }) => (
          <li data-outcome={outcome}>
            <Icon name={ICONS[outcome]} />
            <span class="unseen">{t(`check.outcome.${outcome}`)}</span>
            {t(`check.${subject}.${outcome}`, { cards, battles })}
          </li>
        ))}
      </ul>
      {worst !== "failed" && <p class="aside">{isLocal ? t("check.local") : t("check.limits")}</p>}
    </Dialog>
  );
}
