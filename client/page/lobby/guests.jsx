// Who is at the table, and the ways to change that.

import { admitsPlayers, faceOf, isFull } from "../protocol/views.js";
import { MAX_SEATS } from "../protocol/declared.js";
import { isLocalCode } from "../protocol/links.js";
import { useGameChoices } from "../settings/game-choices.js";
import { openDialog } from "../state/dialogs.js";
import { Avatar, Icon, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { Toggle } from "../ui/fields.jsx";
import { NameForm } from "../ui/name-form.jsx";
import { friendlyName } from "../words/names.js";
import { t } from "../words/t.js";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props} props */
function AddLocalPlayer({ visit }) {
  const { room } = visit.view;
  const close = useClose();
  return (
    <Dialog title={t("lobby.addLocal")} applies={room.phase !== "playing" && admitsPlayers(room)}>
      <NameForm
        label={t("lobby.localName")}
        suggestion={friendlyName(room.seats.map(({ name }) => name))}
        action={t("lobby.add")}
        submit={(name) => visit.join(name).then(close)}
      />
    </Dialog>
  );
}

/** @param {Props & {sitter: import("../protocol/types.js").Seat}} props */
function Guest({ visit, sitter: { seat, name, walter, connected } }) {
  const { room } = visit.view;
  const isOurs = visit.seats.includes(seat);
  const tags = [
    isOurs && (visit.seats.length > 1 ? t("lobby.thisDevice") : t("lobby.you")),
    seat === room.host && t("lobby.host"),
    !walter && !connected && t("seat.away"),
  ];
  const remove = () => (isOurs ? visit.leave(seat) : visit.ask({ type: "remove", seat }));
  return (
    <li data-seat={seat}>
      <span class="portrait">
        <Avatar face={faceOf(room, seat)} />
      </span>
      <span class="who">
        <Name name={name} />
        <small>{tags.filter(Boolean).join(" · ")}</small>
      </span>
      {(isOurs ? visit.seats.length > 1 : visit.isHost) && (
        <Button
          label={t("lobby.remove", { name })}
          icon="close"
          look="round"
          guarded
          onPress={remove}
        />
      )}
    </li>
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

/** @param {Props} props */
export function Guests({ visit }) {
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
      <ul class="guests">
        {room.seats.map((sitter) => (
          <Guest key={`${sitter.seat} ${sitter.name}`} visit={visit} sitter={sitter} />
        ))}
      </ul>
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
        {visit.seats.length > 0 && admitsPlayers(room) && (
          <Button
            label={t("lobby.addLocal")}
            icon="plus"
            onPress={() => openDialog(AddLocalPlayer, { visit })}
          />
        )}
      </div>
      <Lock visit={visit} />
    </section>
  );
}
