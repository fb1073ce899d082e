import { MIN_SEATS } from "../protocol/declared.js";
import { seatOf } from "../protocol/views.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

/** The deal, or what it waits for. @param {{visit: import("../state/visit.js").Visit}} props */
export function Next({ visit }) {
  const { room } = visit.view;
  const host = seatOf(room, room.host);
  const isAgain = room.phase === "over";
  const isAlone = room.seats.length < MIN_SEATS;
  return (
    <div class="next stack">
      {visit.isHost && isAlone && <p class="hint">{t("lobby.needTwo")}</p>}
      {visit.isHost && !isAlone && (
        <Button
          label={isAgain ? t("lobby.rematch") : t("lobby.deal")}
          icon={isAgain ? "again" : "play"}
          look="primary big"
          guarded
          onPress={() => visit.deal()}
        />
      )}
      {!visit.isHost && visit.seats.length > 0 && host && (
        <p class="hint">
          <Sentence text={t("lobby.hostDeals", { name: host.name })} people={[host]} />
        </p>
      )}
    </div>
  );
}
