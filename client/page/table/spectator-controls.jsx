// What spectators have beside the table.

import { Asking, ClaimButton, IsThisYou, StopAsking } from "../claims/claims.jsx";
import { prefer } from "../device/preferences.js";
import { Invitation } from "../invite/invitation.jsx";
import { doorNote, OwnSeatButton } from "../claims/door.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { admitsToQueue } from "../protocol/views.js";
import { Chart } from "../results/chart.jsx";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog, useClose } from "../ui/dialog.jsx";
import { PersonForm } from "../ui/person-form.jsx";
import { t } from "../words/t.js";

/** @import { RoomScreen } from "../state/state.js" */

/** @param {{screen: RoomScreen}} props */
function JoinNextGame({ screen: { visit, seatRequest } }) {
  const close = useClose();
  /** @param {import("../protocol/people.js").Person} person */
  function queue(person) {
    prefer(person);
    close();
    return seatRequest.sitDown(person);
  }
  return (
    <Dialog title={t("table.joinNext")} applies={admitsToQueue(visit.view.room)}>
      <PersonForm label={t("common.yourName")} action={t("table.saveSeat")} submit={queue} />
    </Dialog>
  );
}

/** @param {{screen: RoomScreen}} props */
const LeaveQueue = ({ screen: { seatRequest } }) => (
  <Confirm
    action={t("people.leaveQueue")}
    applies={seatRequest.isQueued}
    act={() => seatRequest.leaveQueue()}
  >
    {seatRequest.isAtDoor ? t("door.waiting.about") : t("people.queued")}
  </Confirm>
);

/** @param {{screen: RoomScreen}} props */
function NextGameButton({ screen }) {
  if (screen.seatRequest.ownSeat) return <OwnSeatButton screen={screen} />;
  if (screen.seatRequest.isQueued) {
    const leave = () => openDialog(LeaveQueue, { screen });
    if (screen.seatRequest.isAtDoor)
      return <Button label={t("door.waiting")} icon="door" onPress={leave} />;
    return <Button label={t("table.joiningNext")} icon="check" onPress={leave} />;
  }
  if (screen.seatRequest.isKeptOut || !admitsToQueue(screen.visit.view.room)) return null;
  const join = () => openDialog(JoinNextGame, { screen });
  return <Button label={t("table.joinNext")} guarded onPress={join} />;
}

/** @param {{screen: RoomScreen, show: import("./show.js").Show}} props */
export function SpectatorControls({ screen, show }) {
  const { visit, seatRequest, cameToWatch } = screen;
  const { asking } = seatRequest.claim;
  const picture = show.picture.value;
  if (asking || seatRequest.asksWhoTheyAre(cameToWatch)) {
    return (
      <>
        <div class="controls">
          {asking ? <StopAsking screen={screen} /> : <ClaimButton screen={screen} />}
          <LanguageButton />
        </div>
        <div class="gallery">
          <div class="paper stack">
            {asking ? <Asking screen={screen} /> : <IsThisYou screen={screen} />}
          </div>
        </div>
      </>
    );
  }
  return (
    <>
      <div class="controls">
        {doorNote(screen) && <p class="note">{doorNote(screen)}</p>}
        <NextGameButton screen={screen} />
        <ClaimButton screen={screen} />
        <LanguageButton />
      </div>
      <div class="gallery">
        {!visit.view.room.tournament && <Invitation code={visit.view.room.code} />}
        {picture && <Chart history={visit.history} game={picture.game} />}
      </div>
    </>
  );
}
