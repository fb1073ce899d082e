// Those who have left or were removed, whom the owner can bring back.

import { WALTER_FACE } from "../protocol/declared.js";
import { seatlessFace } from "../protocol/people.js";
import { isFull } from "../protocol/views.js";
import { notices } from "../state/notices.js";
import { Avatar, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { isOwner } from "./rights.js";

/** @param {{visit: import("../state/visit.js").Visit}} props */
export function GoneList({ visit }) {
  const { room, game } = visit.view;
  /** Walter keeps the seat of someone whose cards he is playing out. @param {string} name */
  const hasSeatFor = (name) =>
    !isFull(room) ||
    (room.phase === "playing" && game?.players.some((each) => each.left && each.name === name));
  /** @param {number} gone */
  function bringBack(gone) {
    notices.toast.value = null; // Its Undo may be for this very person.
    return visit.ask({ type: "restore_seat", gone });
  }
  return (
    <Dialog title={t("gone.title")} look="steady" applies={isOwner(visit) && !!room.gone[0]}>
      <p>{isFull(room) ? t("errors.no_free_seat") : t("gone.about")}</p>
      <ul class="guests one-a-row">
        {[...room.gone].reverse().map(({ id, name, face, banned }) => (
          <li key={id}>
            <Avatar face={{ ...seatlessFace(face), walter: face === WALTER_FACE }} />
            <span class="who">
              <Name name={name} />
              {banned && <small>{t("gone.banned")}</small>}
            </span>
            {hasSeatFor(name) && (
              <Button label={t("gone.bringBack")} guarded onPress={() => bringBack(id)} />
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
