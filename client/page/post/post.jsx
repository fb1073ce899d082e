// Play by post, as the lobby shows it: leaving your cards, and finding someone else's.

import { useEffect, useState } from "preact/hooks";

import { EMOTES } from "../art/icons.js";
import { isLocalCode } from "../protocol/links.js";
import { faceOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Avatar, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { lastSeen } from "./last-seen.js";
import { ownSeats, waitingCards } from "./seats.js";

/** @import { Visit } from "../state/visit.js" */

/** @param {{visit: Visit}} props */
export function WaitingCards({ visit }) {
  const waiting = waitingCards(visit);
  if (!waiting.length) return null;
  const names = waiting.map(({ name }) => name);
  return (
    <p class="hint waiting-cards">
      {waiting.map(({ seat, emote }) => (
        <span>
          <Avatar face={faceOf(visit.view.room, seat)} />
          {emote && emote in EMOTES && (
            <span role="img" aria-label={t(`table.emote.${emote}`)}>
              {Reflect.get(EMOTES, emote)}
            </span>
          )}
        </span>
      ))}
      <Sentence text={t("post.waiting", { names })} people={waiting} />
    </p>
  );
}

/** Only where there is someone on another device to play them. @param {{visit: Visit}} props */
export function LeaveCardsButton({ visit }) {
  const { code, seats, tournament } = visit.view.room;
  const hasCompany = seats.some(({ seat, walter }) => !walter && !visit.seats.includes(seat));
  const hasCards = ownSeats(visit).some(({ cards_left }) => !cards_left);
  if (tournament || isLocalCode(code) || !hasCompany || !hasCards) return null;
  const open = () =>
    whenLoaded(import("./leave-cards.jsx"), ({ LeaveCards }) => openDialog(LeaveCards, { visit }));
  return <Button label={t("post.leave")} icon="moon" onPress={open} />;
}

/** For someone who has left their cards, or had when they were last here. @param {{visit: Visit}} props */
export function LeftCards({ visit }) {
  const [part, setPart] = useState(/** @type {typeof import("./news.jsx") | null} */ (null));
  const isWanted =
    ownSeats(visit).some(({ cards_left }) => cards_left) || lastSeen(visit) !== undefined;
  useEffect(() => void (isWanted && whenLoaded(import("./news.jsx"), setPart)), [isWanted]);
  return part && <part.News visit={visit} />;
}
