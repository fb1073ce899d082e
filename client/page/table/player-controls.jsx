// What players have beside the table. These follow the room itself, not the scene, so that a
// button answers at once.

import { ClaimButton, StopAsking } from "../claims/claims.jsx";
import { Answers, openQuestion } from "../claims/questions.jsx";
import { playerOf, seatOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { report } from "../state/notices.js";
import { Button } from "../ui/button.jsx";
import { SeatChoice } from "../ui/seat-choice.jsx";
import { t } from "../words/t.js";
import { CoverButton, seatsToCover } from "./cover.jsx";
import { EmotePicker } from "./emotes.jsx";

/** @import { Visit } from "../state/visit.js" */

/** @param {Visit} visit */
function seatsInPlay({ seats, view: { game } }) {
  return game && !game.result ? seats.filter((seat) => playerOf(game, seat)?.out === false) : [];
}

/** @param {Visit} visit @param {number} seat */
const isOnAuto = (visit, seat) => Boolean(seatOf(visit.view.room, seat)?.auto);

/** @param {Visit} visit @param {number} seat */
const toggleAuto = (visit, seat) =>
  void visit.ask({ type: "auto", on: !isOnAuto(visit, seat) }, seat).catch(report);

/** @param {{visit: Visit}} props */
const WhoseAutoPlay = ({ visit }) => (
  <SeatChoice
    title={t("table.autoPlay")}
    room={visit.view.room}
    seats={seatsInPlay(visit)}
    label={(name, seat) =>
      isOnAuto(visit, seat) ? t("table.stopFor", { name }) : t("table.autoPlayFor", { name })
    }
    choose={(seat) => toggleAuto(visit, seat)}
  />
);

/** @param {{visit: Visit}} props */
function AutoPlay({ visit }) {
  const seats = seatsInPlay(visit);
  if (!seats.length) return null;
  const isOn = seats.every((seat) => isOnAuto(visit, seat));
  const { tournament, settings } = visit.view.room;
  // It would skip the questions that the teacher has set.
  if (tournament && settings.practice && !isOn) return null;
  const isShared = visit.seats.length > 1;
  return (
    <Button
      label={isOn ? t("table.stop") : t("table.autoPlay")}
      icon={isOn ? "stop" : "forward"}
      look={isOn ? "auto-play primary" : "auto-play"}
      onPress={() =>
        isShared ? openDialog(WhoseAutoPlay, { visit }) : toggleAuto(visit, seats[0])
      }
    />
  );
}

/** @param {{screen: import("../state/state.js").RoomScreen, show: import("./show.js").Show}} props */
function Offer({ screen, show }) {
  const { visit } = screen;
  const war = show.quiz.war.value;
  if (war) {
    const icon = war.isHinted ? "hand" : "swords";
    return (
      <Button label={t("table.war")} icon={icon} look="war-answer" guarded onPress={war.press} />
    );
  }
  if (screen.seatRequest.claim.asking) return <StopAsking screen={screen} />;
  if (openQuestion(screen)) return <Answers screen={screen} />;
  if (screen.seatRequest.canClaim && !seatsToCover(visit, show).length)
    return <ClaimButton screen={screen} />;
  return <CoverButton visit={visit} show={show} />;
}

/** Offers have a place of their own, off the felt, and move nothing when they come.
 * @param {Parameters<typeof Offer>[0]} props */
export const PlayerControls = ({ screen, show }) => (
  <div class="controls">
    <AutoPlay visit={screen.visit} />
    <div class="offer">
      <Offer screen={screen} show={show} />
    </div>
    <EmotePicker visit={screen.visit} />
  </div>
);
