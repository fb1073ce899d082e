// Getting a seat back without its key: one side asks, and any other player answers.

import { awaySeats, seatOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { toast } from "../state/notices.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { SeatChoice } from "../ui/seat-choice.jsx";
import { t } from "../words/t.js";

/** @import { RoomScreen } from "../state/state.js" */
/** @import { Visit } from "../state/visit.js" */

/** @param {Visit} visit */
const offerText = (visit) => (visit.seats.length ? t("claims.offerAnother") : t("claims.offer"));

/** @param {{screen: RoomScreen}} props */
function WhichSeat({ screen: { visit, seatRequest } }) {
  const { room } = visit.view;
  /** @param {number} seat */
  async function claim(seat) {
    await seatRequest.claimSeat(seat, seatOf(room, seat)?.name ?? "");
    toast(t("claims.asking"));
  }
  return (
    <SeatChoice
      title={offerText(visit)}
      room={room}
      seats={awaySeats(room).map(({ seat }) => seat)}
      label={(name) => t("claims.ask", { name })}
      choose={claim}
    >
      <p>{t("claims.explain")}</p>
    </SeatChoice>
  );
}

/** @param {{screen: RoomScreen}} props */
export const ClaimButton = ({ screen }) =>
  screen.seatRequest.canClaim && (
    <Button label={offerText(screen.visit)} onPress={() => openDialog(WhichSeat, { screen })} />
  );

/** The one that this device is asked about. @param {Visit} visit */
export const openClaim = (visit) => (visit.seats.length ? visit.view.room.claims.at(0) : undefined);

/** @param {{visit: Visit}} props */
export function ClaimQuestion({ visit }) {
  const claim = openClaim(visit);
  if (!claim) return null;
  return (
    <p role="alert">
      <Sentence text={t("claims.question", { name: claim.name })} people={[claim]} />
    </p>
  );
}

/** Each claim has buttons of its own, so an answer never lands on the next. @param {{visit: Visit}} props */
export function ClaimAnswers({ visit }) {
  const claim = openClaim(visit);
  if (!claim) return null;
  const { seat, ticket } = claim;
  /** @param {boolean} allow */
  const answer = (allow) => () => visit.ask({ type: "answer_claim", seat, ticket, allow });
  return (
    <div key={ticket} class="row answers">
      <Button label={t("claims.refuse")} guarded onPress={answer(false)} />
      <Button label={t("claims.allow")} look="primary" guarded onPress={answer(true)} />
    </div>
  );
}
