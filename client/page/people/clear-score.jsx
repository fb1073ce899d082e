// Clearing the score, which cannot be undone and so says what goes.

import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Confirm } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { clearableScores } from "./rights.js";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props} props */
const ClearParty = ({ visit }) => (
  <Confirm
    action={t("score.reset")}
    applies={clearableScores(visit).party}
    act={() => visit.ask({ type: "reset_score" })}
  >
    {t("score.resetQuestion")}
  </Confirm>
);

/** @param {Props} props */
const ClearTotal = ({ visit }) => (
  <Confirm
    action={t("score.clearTotal")}
    applies={clearableScores(visit).total}
    act={() => visit.ask({ type: "reset_score", total: true })}
  >
    {t("score.clearTotalQuestion")}
  </Confirm>
);

/** @param {Props} props */
export function ClearScoreButtons({ visit }) {
  const { party, total } = clearableScores(visit);
  return (
    <>
      {party && (
        <Button label={t("score.reset")} onPress={() => openDialog(ClearParty, { visit })} />
      )}
      {total && (
        <Button label={t("score.clearTotal")} onPress={() => openDialog(ClearTotal, { visit })} />
      )}
    </>
  );
}
