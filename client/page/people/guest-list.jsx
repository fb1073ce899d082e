// Who sits at the table and who waits to, each with their score.

import { seatlessFace } from "../protocol/people.js";
import { faceOf, mayUndoClaim } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Avatar, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { FaceButton } from "../ui/person-form.jsx";
import { Wins } from "../ui/wins.jsx";
import { t } from "../words/t.js";

/** @import { Seat, Waiter } from "../protocol/types.js" */
/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {(dialogs: typeof import("./dialogs.jsx")) => unknown} use */
const withDialogs = (use) => whenLoaded(import("./dialogs.jsx"), use);

/** @param {{name: string, onPress: () => unknown}} props */
const RemoveButton = ({ name, onPress }) => (
  <Button label={t("lobby.remove", { name })} icon="close" look="round" guarded onPress={onPress} />
);

/** @param {Props & {sitter: Seat}} props */
function Guest({ visit, sitter: { seat, name, walter, connected, wins } }) {
  const { room } = visit.view;
  const isOurs = visit.seats.includes(seat);
  const isAway = !walter && !connected;
  const tags = [
    isOurs && (visit.seats.length > 1 ? t("lobby.thisDevice") : t("lobby.you")),
    !isOurs && !walter && (isAway ? t("seat.away") : t("lobby.here")),
    seat === room.host && t("lobby.host"),
  ];
  const face = faceOf(room, seat);
  const mayChange = isOurs || (visit.isHost && !walter) || mayUndoClaim(room, seat, visit.seats);
  const change = () => withDialogs(({ Sitter }) => openDialog(Sitter, { visit, seat }));
  const mayRemove = room.phase !== "playing" && (isOurs ? visit.seats.length > 1 : visit.isHost);
  const removeAtOnce = () => (isOurs ? visit.leave(seat) : visit.ask({ type: "remove", seat }));
  const askToRemove = () =>
    withDialogs(({ Remove, RemoveOurs }) =>
      openDialog(isOurs ? RemoveOurs : Remove, { visit, seat }),
    );
  // Whoever is here can sit down again, but a score is gone for good, and so is an empty chair's key.
  const remove = !walter && (room.played > 0 || isAway) ? askToRemove : removeAtOnce;
  return (
    <li data-seat={seat} class={isAway ? "away" : ""}>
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
      {(room.played > 0 || room.settings.first_to) && <Wins count={wins} />}
      {mayRemove && <RemoveButton name={name} onPress={remove} />}
    </li>
  );
}

/** @param {Props & {waiter: Waiter}} props */
const WaitingGuest = ({ visit, waiter: { name, face } }) => (
  <li>
    <Avatar face={seatlessFace(face)} />
    <span class="who">
      <Name name={name} />
      <small>{t("people.waits")}</small>
    </span>
    {visit.isHost && (
      <RemoveButton
        name={name}
        onPress={() => withDialogs(({ TurnAway }) => openDialog(TurnAway, { visit, face }))}
      />
    )}
  </li>
);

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
