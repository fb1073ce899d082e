// What can be done in a room, apart from playing.

import { Invitation, LinkToScan } from "../invite/invitation.jsx";
import { PeopleButton } from "../people/people-button.jsx";
import { isLocalCode, keysFragment, roomQuery } from "../protocol/links.js";
import { seatOf } from "../protocol/views.js";
import { RulesButton } from "../rules/rules-button.jsx";
import { openDialog } from "../state/dialogs.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { SeatChoice } from "../ui/seat-choice.jsx";
import { t } from "../words/t.js";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props} props */
const HandOver = ({ visit }) => (
  <Dialog title={t("settings.handOver")} applies={visit.keys.length > 0}>
    <p>{t("settings.handOverHelp")}</p>
    <LinkToScan tail={roomQuery(visit.view.room.code) + keysFragment(visit.keys)} />
  </Dialog>
);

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

/** @param {Props & {seat: number}} props */
function Leave({ visit, seat }) {
  const { room } = visit.view;
  const name = seatOf(room, seat)?.name ?? "";
  const question =
    visit.seats.length > 1 ? t("settings.leaveQuestionFor", { name }) : t("settings.leaveQuestion");
  return (
    <Confirm
      action={t("settings.leave")}
      applies={visit.seats.includes(seat)}
      act={() => visit.leave(seat)}
    >
      <Sentence text={question} people={room.seats} />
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
  const isOnServer = !isLocalCode(room.code);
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
          {isOnServer && (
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
          {isOnServer && (
            <Button
              label={t("settings.handOver")}
              icon="phone"
              onPress={() => openDialog(HandOver, { visit })}
            />
          )}
          <Button label={t("settings.leave")} icon="door" onPress={leave} />
        </>
      )}
    </div>
  );
}
