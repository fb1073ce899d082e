// What can be done in a room, apart from playing.

import { Invitation } from "../invite/invitation.jsx";
import { Leave } from "../people/dialogs.jsx";
import { showOwnLink } from "../people/links.jsx";
import { PeopleButton } from "../people/people-button.jsx";
import { isOnServer } from "../people/rights.js";
import { RulesButton } from "../rules/rules-button.jsx";
import { openDialog } from "../state/dialogs.js";
import { holdsFully } from "../state/key-ids.js";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { SeatChoice } from "../ui/seat-choice.jsx";
import { t } from "../words/t.js";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props} props */
const Invite = ({ visit }) => (
  <Dialog title={t("settings.invite")}>
    <Invitation code={visit.view.room.code} />
  </Dialog>
);

/** @param {Props & {number: number}} props */
function Finish({ visit, number }) {
  const { game } = visit.view;
  const hasBegun = Boolean(game?.battle || game?.table.length);
  return (
    <Confirm
      action={t("settings.finish")}
      applies={visit.isHost && game?.number === number && !game.result}
      act={() => visit.ask({ type: "finish", game: number })}
    >
      {hasBegun ? t("settings.finishQuestion") : t("settings.finishUnplayed")}
    </Confirm>
  );
}

/** @param {Props} props */
const WhoLeaves = ({ visit }) => (
  <SeatChoice
    title={t("settings.whoLeaves")}
    room={visit.view.room}
    seats={visit.seats}
    label={(name) => t("settings.leaveFor", { name })}
    choose={(seat) => openDialog(Leave, { visit, seat })}
  />
);

/** @param {Props} props */
export function RoomActions({ visit }) {
  const { room, game } = visit.view;
  const [seat, another] = visit.seats;
  const leave = () =>
    another === undefined ? openDialog(Leave, { visit, seat }) : openDialog(WhoLeaves, { visit });
  return (
    <div class="row">
      {room.phase === "playing" && game && (
        <>
          {visit.isHost && !game.finishing && (
            <Button
              label={t("settings.finish")}
              icon="flag"
              onPress={() => openDialog(Finish, { visit, number: game.number })}
            />
          )}
          {!room.tournament && <PeopleButton visit={visit} />}
          {isOnServer(visit) && (
            <Button
              label={t("settings.invite")}
              icon="share"
              onPress={() => openDialog(Invite, { visit })}
            />
          )}
          <RulesButton look="" />
        </>
      )}
      {seat !== undefined && (
        <>
          {isOnServer(visit) && visit.seats.some((each) => holdsFully(visit, each)) && (
            <Button
              label={t("settings.handOver")}
              icon="phone"
              onPress={() => showOwnLink(visit)}
            />
          )}
          <Button label={t("settings.leave")} icon="door" onPress={leave} />
        </>
      )}
    </div>
  );
}
