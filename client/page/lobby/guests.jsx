// Who is at the table, and the ways to change that.

import { GoneButton, GuestList } from "../people/guest-list.jsx";
import { mayAddPerson } from "../people/rights.js";
import { LeaveCardsButton } from "../post/post.jsx";
import { MAX_SEATS } from "../protocol/declared.js";
import { isLocalCode } from "../protocol/links.js";
import { randomPerson } from "../protocol/people.js";
import { admitsPlayers, isFull } from "../protocol/views.js";
import { useGameChoices } from "../settings/game-choices.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { Toggle } from "../ui/fields.jsx";
import { PersonForm } from "../ui/person-form.jsx";
import { t } from "../words/t.js";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props} props */
function AddLocalPlayer({ visit }) {
  const { room } = visit.view;
  const close = useClose();
  return (
    <Dialog title={t("lobby.addLocal")} applies={room.phase !== "playing" && admitsPlayers(room)}>
      <PersonForm
        label={t("lobby.localName")}
        suggestion={randomPerson()}
        action={t("lobby.add")}
        submit={(person) => visit.join(person).then(close)}
      />
    </Dialog>
  );
}

/** @param {Props} props */
function Lock({ visit }) {
  const { settings, change } = useGameChoices(visit);
  if (isLocalCode(visit.view.room.code) && !settings.locked) return null;
  if (visit.isHost) {
    return (
      <Toggle
        label={t("lobby.lock")}
        description={t("lobby.lock.about")}
        value={Boolean(settings.locked)}
        choose={(locked) => change({ settings: { locked } })}
      />
    );
  }
  if (!settings.locked || !visit.seats.length) return null;
  return (
    <p class="aside">
      <Icon name="lock" />
      {t("lobby.locked")}
    </p>
  );
}

/** @param {Props & {isKeptOut: boolean}} props */
export function Guests({ visit, isKeptOut }) {
  const { room } = visit.view;
  return (
    <section class="paper stack company">
      <div class="heading">
        <h2>{t("lobby.players", { taken: room.seats.length, seats: MAX_SEATS })}</h2>
        {visit.spectators > 0 && (
          <p class="aside">
            <Icon name="eye" />
            {t("common.watching", { count: visit.spectators })}
          </p>
        )}
      </div>
      <GuestList visit={visit} />
      <div class="row">
        {visit.isHost && !isFull(room) && (
          <Button
            label={t("lobby.addWalter")}
            icon="plus"
            look="second"
            repeatable
            onPress={() => visit.ask({ type: "add_walter" })}
          />
        )}
        {visit.seats.length > 0 && !isKeptOut && admitsPlayers(room) && !room.unattended && (
          <Button
            label={t("lobby.addLocal")}
            icon="plus"
            onPress={() => openDialog(AddLocalPlayer, { visit })}
          />
        )}
        {mayAddPerson(visit) && (
          <Button
            label={t("links.addPerson")}
            icon="share"
            onPress={() =>
              whenLoaded(import("../people/links.jsx"), ({ AddPerson }) =>
                openDialog(AddPerson, { visit }),
              )
            }
          />
        )}
        <GoneButton visit={visit} />
        <LeaveCardsButton visit={visit} />
      </div>
      <Lock visit={visit} />
    </section>
  );
}
