// A game waits for everyone who was dealt in, so dealing to an empty chair asks first.

import { MIN_SEATS } from "../protocol/declared.js";
import { absentSeats, faceOf, isFull } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { Avatar, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

/** @import { Visit } from "../state/visit.js" */

/** @param {{visit: Visit}} props */
function DealToAbsent({ visit }) {
  const { room } = visit.view;
  const away = absentSeats(room);
  const seats = away.map(({ seat }) => seat);
  const names = away.map(({ name }) => name);
  const isAlone = room.seats.length - away.length < MIN_SEATS;
  async function dealWithout() {
    if (isAlone) await visit.ask({ type: "add_walter" });
    await visit.deal(seats);
  }
  return (
    <Dialog
      title={t("absent.title")}
      applies={visit.isHost && room.phase !== "playing" && away.length > 0}
    >
      <div class="faces absent">
        {seats.map((seat) => (
          <Avatar face={faceOf(room, seat)} />
        ))}
      </div>
      <p>
        <Sentence text={t("absent.question", { names, count: names.length })} people={away} />
      </p>
      <div key={String(seats)} class="stack">
        {!(isAlone && isFull(room)) && (
          <Button
            label={isAlone ? t("absent.playWalter") : t("absent.without")}
            icon="play"
            look="primary"
            guarded
            onPress={dealWithout}
          />
        )}
        <Button label={t("absent.anyway")} guarded onPress={() => visit.deal()} />
        <Button label={t("absent.wait")} onPress={useClose()} />
      </div>
    </Dialog>
  );
}

/** @param {Visit} visit */
export const dealOrAsk = (visit) =>
  absentSeats(visit.view.room).length ? openDialog(DealToAbsent, { visit }) : visit.deal();
