// How long a table is kept, and erasing it sooner.

import { isOnServer, isOwner } from "../people/rights.js";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Confirm } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

const YEAR_DAYS = 365;

/** @param {number} days */
const inWords = (days) =>
  days % YEAR_DAYS
    ? t("keeping.days", { count: days })
    : t("keeping.years", { count: days / YEAR_DAYS });

/** @param {Props} props */
const Erase = ({ visit }) => (
  <Confirm
    action={t("keeping.erase")}
    applies={isOwner(visit)}
    act={() => visit.ask({ type: "erase" })}
  >
    {t("keeping.eraseQuestion")}
  </Confirm>
);

/** @param {Props} props */
export function Keeping({ visit }) {
  const days = visit.view.room.keep_days;
  if (!isOnServer(visit) || !visit.seats.length) return null;
  return (
    <section class="stack">
      <p class="aside">
        {days === null ? t("keeping.forGood") : t("keeping.for", { time: inWords(days) })}
      </p>
      {isOwner(visit) && (
        <div class="row">
          <Button label={t("keeping.erase")} onPress={() => openDialog(Erase, { visit })} />
        </div>
      )}
    </section>
  );
}
