// What spectators have beside the table.

import { ClaimButton } from "../claims/claims.jsx";
import { ownName, prefer } from "../device/preferences.js";
import { Invitation } from "../invite/invitation.jsx";
import { admitsPlayers } from "../protocol/views.js";
import { Chart } from "../results/chart.jsx";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { NameForm } from "../ui/name-form.jsx";
import { t } from "../words/t.js";

/** @import { RoomScreen } from "../state/state.js" */

/** @param {{screen: RoomScreen}} props */
function JoinNextGame({ screen: { visit, seatRequest } }) {
  const close = useClose();
  /** @param {string} name */
  function wish(name) {
    prefer({ name });
    close();
    seatRequest.wantsNextGame = true;
    return seatRequest.pursue();
  }
  return (
    <Dialog title={t("table.joinNext")} applies={admitsPlayers(visit.view.room)}>
      <NameForm
        label={t("common.yourName")}
        suggestion={ownName()}
        action={t("table.saveSeat")}
        submit={wish}
      />
    </Dialog>
  );
}

/** @param {{screen: RoomScreen, show: import("./show.js").Show}} props */
export function SpectatorControls({ screen, show }) {
  const { visit, seatRequest } = screen;
  const { room } = visit.view;
  const picture = show.picture.value;
  return (
    <>
      <div class="controls">
        {seatRequest.wantsNextGame ? (
          <Button
            label={t("table.joiningNext")}
            icon="check"
            onPress={() => (seatRequest.wantsNextGame = false)}
          />
        ) : (
          !room.tournament &&
          admitsPlayers(room) && (
            <Button
              label={t("table.joinNext")}
              onPress={() => openDialog(JoinNextGame, { screen })}
            />
          )
        )}
        {!room.tournament && <ClaimButton screen={screen} />}
      </div>
      <div class="gallery">
        {!room.tournament && <Invitation code={room.code} />}
        {picture && <Chart history={visit.history} room={picture.room} game={picture.game} />}
      </div>
    </>
  );
}
