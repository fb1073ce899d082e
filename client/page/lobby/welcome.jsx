// The way to a seat, for someone who has none.

import { Asking, ClaimButton, IsThisYou, StopAsking } from "../claims/claims.jsx";
import { ownPerson, prefer } from "../device/preferences.js";
import { apartFrom, everyoneAt } from "../protocol/people.js";
import { isFull } from "../protocol/views.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { PersonForm } from "../ui/person-form.jsx";
import { t } from "../words/t.js";
import { doorNote, OwnSeatButton } from "../claims/door.jsx";

/** @typedef {{screen: import("../state/state.js").RoomScreen}} Props */

/** @param {Props} props */
function SitDown({ screen }) {
  const { visit, seatRequest, cameToWatch } = screen;
  const { room } = visit.view;
  /** @param {import("../protocol/people.js").Person} person */
  const join = (person) => (prefer(person), seatRequest.sitDown(person));
  if (seatRequest.isKeptOut) return <p>{t("errors.kept_out")}</p>;
  if (isFull(room)) return <p>{t("lobby.noSeat")}</p>;
  if (room.settings.locked) {
    return (
      <p class="with-icon">
        <Icon name="lock" />
        {t("lobby.lockedOut")}
      </p>
    );
  }
  const knocks = room.unattended && !seatRequest.hasBeenHere;
  const action = knocks ? t("door.wait") : t("lobby.sitDown");
  const note = doorNote(screen);
  const joinAsIs = () => join(apartFrom(ownPerson(), everyoneAt(room)));
  return (
    <>
      {note && <p role="status">{note}</p>}
      {/* A TV has no keyboard, and nobody's name. */}
      {cameToWatch ? (
        <Button label={action} onPress={joinAsIs} />
      ) : (
        <PersonForm label={t("common.yourName")} action={action} submit={join} />
      )}
    </>
  );
}

/** @param {Props} props */
const AtTheDoor = ({ screen }) => (
  <>
    <h2>{t("door.waiting")}</h2>
    <p role="status">{doorNote(screen)}</p>
    <Button
      label={t("people.leaveQueue")}
      guarded
      onPress={() => screen.seatRequest.leaveQueue()}
    />
    <ClaimButton screen={screen} />
  </>
);

/** @param {Props} props */
function WayIn({ screen }) {
  const { visit, seatRequest, cameToWatch } = screen;
  if (seatRequest.claim.asking) return [<Asking screen={screen} />, <StopAsking screen={screen} />];
  if (seatRequest.ownSeat) return <OwnSeatButton screen={screen} />;
  if (seatRequest.isAtDoor) return <AtTheDoor screen={screen} />;
  // The place has become a seat, and we are on the way to it.
  if (seatRequest.isQueued) return null;
  if (seatRequest.asksWhoTheyAre(cameToWatch)) return <IsThisYou screen={screen} />;
  return [!visit.seats.length && <SitDown screen={screen} />, <ClaimButton screen={screen} />];
}

/** @param {Props} props */
export const Welcome = ({ screen }) => (
  <div class="welcome paper stack">
    <WayIn screen={screen} />
  </div>
);
