// Getting a seat back without its key: one side asks, and any other player answers.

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
        {awaySeats(room).map(({ seat, name }) => (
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
function Pictures({ faces = [] }) {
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
  const isAnyoneThere = room.seats.some(({ connected, walter }) => connected && !walter);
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

/** The one that this device is asked about: the oldest, so that a later one never takes its place.
 * @param {Props["screen"]} screen */
export const openClaim = ({ visit, seatRequest }) =>
  visit.seats.length && !seatRequest.claim.asking ? visit.view.room.claims.at(0) : undefined;

/** @param {Props} props */
export function ClaimQuestion({ screen }) {
  const claim = openClaim(screen);
  if (!claim) return null;
  const { room } = screen.visit.view;
  // Not the name that came with the claim, which is whatever the asker typed.
  const name = seatOf(room, claim.seat)?.name ?? "";
  const rivals = room.claims.filter(({ seat }) => seat === claim.seat).length - 1;
  const sentences = [
    t("claims.question", { name }),
    rivals > 0 ? t("claims.rivals", { count: rivals }) : t("claims.compare"),
  ];
  return (
    <p key={claim.ticket} class="pictured" role="alert">
      <Pictures faces={claim.pictures} />
      <Sentence text={sentences.join(" ")} people={[{ name }]} />
    </p>
  );
}

/** Each claim has buttons of its own, so an answer never lands on the next. @param {Props} props */
export function ClaimAnswers({ screen }) {
  const claim = openClaim(screen);
  if (!claim) return null;
  const { seat, ticket } = claim;
  /** @param {boolean} allow */
  const answer = (allow) => () => screen.visit.ask({ type: "answer_claim", seat, ticket, allow });
  return (
    <div key={ticket} class="row">
      <Button label={t("claims.refuse")} guarded onPress={answer(false)} />
      <Button label={t("claims.allow")} look="primary" guarded onPress={answer(true)} />
    </div>
  );
}
