import { checkDeal } from "../fairness/check.js";
import { evidenceOf } from "../fairness/evidence.js";
import { Icon } from "../ui/art.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

const ICONS = /** @type {const} */ ({ passed: "check", unseen: "question", failed: "close" });

/** @param {{visit: import("../state/visit.js").Visit, game: import("../protocol/types.js").Game}} props */
export function DealCheck({ visit, game }) {
  const evidence = evidenceOf(visit.view.room.code, game);
  const findings = checkDeal(game, game.result?.secret ?? "", evidence);
  const outcomes = findings.map(({ outcome }) => outcome);
  const worst = outcomes.find((o) => o === "failed") ?? outcomes.find((o) => o === "unseen");
  return (
    <Dialog title={t(`check.verdict.${worst ?? "passed"}`)}>
      <ul class="stack findings">
        {findings.map(({ subject, outcome, cards = 0 }) => (
          <li data-outcome={outcome}>
            <Icon name={ICONS[outcome]} />
            <span class="unseen">{t(`check.outcome.${outcome}`)}</span>
            {t(`check.${subject}.${outcome}`, { cards })}
          </li>
        ))}
      </ul>
      {worst !== "failed" && <p class="aside">{t("check.limits")}</p>}
    </Dialog>
  );
}
