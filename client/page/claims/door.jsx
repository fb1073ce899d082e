// What someone with no seat is told, between games and during one.

import { admitsToQueue } from "../protocol/views.js";
import { openLink } from "../state/navigation.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

/** @import { RoomScreen } from "../state/state.js" */

/** For someone who came to watch their own table. @param {{screen: RoomScreen}} props */
export function OwnSeatButton({ screen: { visit, seatRequest } }) {
  const { code, seats } = visit.view.room;
  const back = () => openLink({ code, watch: false, keys: [] }, { tapped: true });
  return (
    <Button look="primary" guarded onPress={back}>
      <Sentence
        text={t("door.ownSeat", { name: seatRequest.ownSeat?.name ?? "" })}
        people={seats}
      />
    </Button>
  );
}

/** Why there is no seat just now, if there is more to that than a game. @param {RoomScreen} screen */
export function doorNote({ visit, seatRequest }) {
  const { room } = visit.view;
  if (room.tournament || seatRequest.ownSeat) return "";
  if (seatRequest.isAtDoor) return t("door.waiting.about");
  if (seatRequest.isQueued) return "";
  if (seatRequest.isKeptOut) return t("errors.kept_out");
  if (room.settings.locked) return t("lobby.lockedOut");
  if (!admitsToQueue(room)) return t("lobby.noSeat");
  if (seatRequest.wasTurnedAway) return t("errors.turned_away");
  return room.unattended && !seatRequest.hasBeenHere ? t("errors.unattended") : "";
}
