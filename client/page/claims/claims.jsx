// Getting a seat back without its key: one side asks, and a regular answers.

import { useLayoutEffect, useRef } from "preact/hooks";

import { seatlessFace } from "../protocol/people.js";
import { awaySeats, faceOf, seatOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { Avatar, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { SeatChoice } from "../ui/seat-choice.jsx";
import { list, t } from "../words/t.js";

/** @import { Visit } from "../state/visit.js" */
/** @typedef {{screen: import("../state/state.js").RoomScreen}} Props */

/** @param {Visit} visit */
const offerText = (visit) => (visit.seats.length ? t("claims.offerAnother") : t("claims.offer"));

/** @param {Props} props */
function WhichSeat({ screen: { visit, seatRequest } }) {
  const { room } = visit.view;
  return (
    <SeatChoice
      title={offerText(visit)}
      room={room}
      seats={awaySeats(room).map(({ seat }) => seat)}
      label={(name) => t("claims.ask", { name })}
      choose={(seat) => seatRequest.claimSeat(seat)}
    >
      <p>{t("claims.explain")}</p>
    </SeatChoice>
  );
}

/** @param {Props} props */
export const ClaimButton = ({ screen }) =>
  screen.seatRequest.canClaim &&
  !screen.seatRequest.claim.asking && (
    <Button
      label={offerText(screen.visit)}
      guarded
      onPress={() => openDialog(WhichSeat, { screen })}
    />
  );

/** The faces of the empty chairs, for someone who has come with no key. @param {Props} props */
export function IsThisYou({ screen: { visit, seatRequest } }) {
  const { room } = visit.view;
  return (
    <>
      <h2>{t("claims.isThisYou")}</h2>
      <div class="chairs">
        {seatRequest.chairs.map(({ seat, name }) => (
          <Button
            key={`${seat} ${name}`}
            look="person"
            guarded
            onPress={() => seatRequest.claimSeat(seat)}
          >
            <Avatar face={faceOf(room, seat)} />
            <Sentence text={t("claims.ask", { name })} people={[{ name }]} />
          </Button>
        ))}
      </div>
      <Button
        label={t("claims.new")}
        icon="plus"
        look="second"
        guarded
        onPress={() => seatRequest.sayIAmNew()}
      />
    </>
  );
}

/** The same on both screens, so that two people can compare them aloud. @param {{faces?: string[]}} props */
export function Pictures({ faces = [] }) {
  const animals = list(faces.map((face) => t(`names.animal.${face}`)));
  return (
    <span class="pictures" role="img" aria-label={t("claims.pictures", { animals })}>
      {faces.map((face) => (
        <Avatar face={seatlessFace(face)} />
      ))}
    </span>
  );
}

/** What the asker sees meanwhile. @param {Props} props */
export function Asking({ screen: { visit, seatRequest } }) {
  const { room } = visit.view;
  const { asking } = seatRequest.claim;
  const node = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  // The list of faces that this replaces may have been scrolled.
  useLayoutEffect(() => void node.current?.scrollIntoView({ block: "center" }), [asking]);
  if (!asking) return null;
  const claim = room.claims.find(({ ticket }) => ticket === asking.ticket);
  if (!claim && seatOf(room, asking.seat)?.connected)
    return <p role="status">{t("claims.stillInUse")}</p>;
  const isAnyoneThere = room.seats.some(({ connected, regular }) => connected && regular);
  return (
    <p ref={node} class="pictured" role="status">
      <Pictures faces={claim?.pictures} />
      {isAnyoneThere ? t("claims.asking") : t("claims.nobodyThere")}
    </p>
  );
}

/** @param {Props} props */
export const StopAsking = ({ screen }) => (
  <Button label={t("claims.stop")} guarded onPress={() => screen.seatRequest.claim.withdraw()} />
);
