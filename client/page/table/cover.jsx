// Letting Walter play for someone who has wandered off.

import { faceOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { Avatar } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { SeatChoice } from "../ui/seat-choice.jsx";
import { t } from "../words/t.js";

/** @import { Visit } from "../state/visit.js" */
/** @import { Show } from "./show.js" */

/**
 * Only someone who is kept waiting may ask, and only the server's word says that they are: a flip
 * that has not arrived means that the slow line is ours.
 * @param {Visit} visit @param {Show} show
 */
export function seatsToCover(visit, { clock }) {
  const { room, game } = visit.view;
  if (!game || !clock.isOverdue || visit.health !== "ok") return [];
  if (room.tournament && room.settings.cover_after_s) return []; // The organiser has said when.
  return visit.seats.some((seat) => !game.awaited.includes(seat)) ? game.awaited : [];
}

/** @param {Visit} visit @param {number} seat */
function cover(visit, seat) {
  const { game } = visit.view;
  return visit.ask({ type: "cover", seat, step: game?.step, game: game?.number });
}

/** @param {{visit: Visit, show: Show}} props */
const WhomToCover = ({ visit, show }) => (
  <SeatChoice
    title={t("table.cover")}
    room={visit.view.room}
    seats={seatsToCover(visit, show)}
    label={(name) => t("table.coverFor", { name })}
    choose={(seat) => cover(visit, seat)}
  />
);

/** @param {{visit: Visit, show: Show}} props */
export function CoverButton({ visit, show }) {
  const slow = seatsToCover(visit, show);
  if (!slow.length) return null;
  const isOne = slow.length === 1;
  return (
    <Button
      key={String(slow)}
      label={t("table.cover")}
      look="primary"
      guarded
      onPress={() => (isOne ? cover(visit, slow[0]) : openDialog(WhomToCover, { visit, show }))}
    >
      {isOne && <Avatar face={faceOf(visit.view.room, slow[0])} />}
    </Button>
  );
}
