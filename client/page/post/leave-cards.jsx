import { useState } from "preact/hooks";

import { EMOTES } from "../art/icons.js";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { noteLeaving } from "./last-seen.js";
import { ownSeats } from "./seats.js";

/** @param {{visit: import("../state/visit.js").Visit}} props */
export function LeaveCards({ visit }) {
  const [chosen, choose] = useState(/** @type {string | null} */ ("wave"));
  const close = useClose();
  const holders = ownSeats(visit).filter(({ cards_left }) => !cards_left);
  /** @param {number} seat */
  async function leave(seat) {
    noteLeaving(visit);
    await visit.ask({ type: "leave_cards", on: true, emote: /** @type {any} */ (chosen) }, seat);
    close();
    // The word that the cards are left is at the top, and this button was far below it.
    scrollTo(0, 0);
  }
  return (
    <Dialog title={t("post.leave")} applies={holders.length > 0}>
      <p>{t("post.about")}</p>
      <div class="emote-tray" role="group" aria-label={t("table.emote")}>
        {Object.entries(EMOTES).map(([emote, face]) => (
          <button
            type="button"
            aria-label={t(`table.emote.${emote}`)}
            aria-pressed={emote === chosen}
            onClick={() => choose(emote === chosen ? null : emote)}
          >
            {face}
          </button>
        ))}
      </div>
      {holders.map(({ seat, name }) => (
        <Button
          key={seat}
          label={visit.seats.length > 1 ? t("post.leaveFor", { name }) : t("post.leave")}
          look="primary"
          onPress={() => leave(seat)}
        />
      ))}
    </Dialog>
  );
}
