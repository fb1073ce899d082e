// Who sits at the table and who waits to, each with their score.

import { seatlessFace } from "../protocol/people.js";
import { faceOf, hasScore, scoreOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Avatar, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { FaceButton } from "../ui/person-form.jsx";
import { Wins } from "../ui/wins.jsx";
import { t } from "../words/t.js";
import { isOwner, mayRemove, mayRename, mayTurnAway, mayUndoClaim } from "./rights.js";
import { leave, remove } from "./undo.js";

/** @import { Seat, Waiter } from "../protocol/types.js" */
/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {(dialogs: typeof import("./dialogs.jsx")) => unknown} use */
const withDialogs = (use) => whenLoaded(import("./dialogs.jsx"), use);

/** @param {{name: string, onPress: () => unknown}} props */
const RemoveButton = ({ name, onPress }) => (
  <Button label={t("lobby.remove", { name })} icon="close" look="round" guarded onPress={onPress} />
);

/** @param {Props & {sitter: Seat}} props */
function Guest({ visit, sitter }) {
  const { seat, name, walter, connected } = sitter;
  const { room } = visit.view;
  const isOurs = visit.seats.includes(seat);
  const isAway = !walter && !connected;
  const whereabouts = isAway ? t("seat.away") : t("lobby.here");
  const tags = [
    isOurs && (visit.seats.length > 1 ? t("lobby.thisDevice") : t("lobby.you")),
    !isOurs && !walter && (sitter.cards_left ? t("seat.cardsLeft") : whereabouts),
    seat === room.host && t("lobby.host"),
  ];
  const face = faceOf(room, seat);
  const isRemovable = !isOurs && mayRemove(visit, sitter);
  const mayChange =
    mayRename(visit, sitter) || mayUndoClaim(visit, sitter) || (isRemovable && !walter);
  const change = () => withDialogs(({ Sitter }) => openDialog(Sitter, { visit, seat }));
  const offersRemoval = room.phase !== "playing" && (isOurs ? visit.seats.length > 1 : isRemovable);
  const removeAtOnce = () => (isOurs ? leave(visit, seat) : remove(visit, seat));
  const askToRemove = () =>
    withDialogs(({ Remove, Leave }) => openDialog(isOurs ? Leave : Remove, { visit, seat }));
  const hasMuchToLose = room.phase === "over" || isAway || (isOurs && sitter.keys.length > 1);
  const asksFirst = !walter && hasMuchToLose;
  return (
    <li data-seat={seat} class={isAway && !sitter.cards_left ? "away" : ""}>
      <span class="portrait">
        {mayChange ? (
          <FaceButton label={t("people.change", { name })} face={face} guarded onPress={change} />
        ) : (
          <Avatar face={face} />
        )}
      </span>
      <span class="who">
        <Name name={name} />
        <small>{tags.filter(Boolean).join(" · ")}</small>
      </span>
      {hasScore(room) && <Wins count={scoreOf(room, sitter)} />}
      {offersRemoval && (
        <RemoveButton name={name} onPress={asksFirst ? askToRemove : removeAtOnce} />
      )}
    </li>
  );
}

/** @param {Props & {waiter: Waiter}} props */
const WaitingGuest = ({ visit, waiter, waiter: { name, face, admitted } }) => (
  <li>
    <Avatar face={seatlessFace(face)} />
    <span class="who">
      <Name name={name} />
      <small>{admitted ? t("people.waits") : t("people.atTheDoor")}</small>
    </span>
    {mayTurnAway(visit, waiter) && (
      <RemoveButton
        name={name}
        onPress={() => withDialogs(({ TurnAway }) => openDialog(TurnAway, { visit, face }))}
      />
    )}
  </li>
);

/** @param {Props} props */
export function GoneButton({ visit }) {
  if (!isOwner(visit) || !visit.view.room.gone.length) return null;
  const open = () =>
    whenLoaded(import("./gone.jsx"), ({ GoneList }) => openDialog(GoneList, { visit }));
  return <Button label={t("gone.title")} icon="door" onPress={open} />;
}

/** @param {Props} props */
export function GuestList({ visit }) {
  const { seats, queue } = visit.view.room;
  return (
    <ul class="guests">
      {seats.map((sitter) => (
        <Guest key={`${sitter.seat} ${sitter.name}`} visit={visit} sitter={sitter} />
      ))}
      {queue.map((waiter) => (
        <WaitingGuest key={waiter.face} visit={visit} waiter={waiter} />
      ))}
    </ul>
  );
}
