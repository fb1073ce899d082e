// The way to a seat, for someone who has none.

import { ClaimButton } from "../claims/claims.jsx";
import { ownName, prefer } from "../device/preferences.js";
import { isFull } from "../protocol/views.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { NameForm } from "../ui/name-form.jsx";
import { t } from "../words/t.js";

/** @typedef {{screen: import("../state/state.js").RoomScreen}} Props */

/** @param {Props} props */
function SitDown({ screen: { visit, cameToWatch } }) {
  const { room } = visit.view;
  /** @param {string} name */
  const join = (name) => (prefer({ name }), visit.join(name));
  if (isFull(room)) return <p>{t("lobby.noSeat")}</p>;
  if (room.settings.locked) {
    return (
      <p class="with-icon">
        <Icon name="lock" />
        {t("lobby.lockedOut")}
      </p>
    );
  }
  // A TV has no keyboard, and nobody's name.
  if (cameToWatch) return <Button label={t("lobby.sitDown")} onPress={() => join(ownName())} />;
  return (
    <NameForm
      label={t("common.yourName")}
      suggestion={ownName()}
      action={t("lobby.sitDown")}
      submit={join}
    />
  );
}

/** @param {Props} props */
export const Welcome = ({ screen }) => (
  <div class="welcome paper stack">
    {!screen.visit.seats.length && <SitDown screen={screen} />}
    <ClaimButton screen={screen} />
  </div>
);
