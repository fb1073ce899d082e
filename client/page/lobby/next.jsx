import { WaitingCards } from "../post/post.jsx";
import { waitingCards } from "../post/seats.js";
import { MIN_SEATS, PRESETS } from "../protocol/declared.js";
import { isLocalCode } from "../protocol/links.js";
import { seatOf } from "../protocol/views.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { dealOrAsk } from "./dealing.jsx";
import { FEWEST_FOR_A_PARTY, PartyButton, stopCountdown, useCountdown } from "./party.jsx";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props & {isCounting: boolean}} props */
function HostsChoice({ visit, isCounting }) {
  const { code, phase, seats, settings } = visit.view.room;
  if (seats.length < MIN_SEATS)
    return <p class="hint">{isLocalCode(code) ? t("lobby.needTwoHere") : t("lobby.needTwo")}</p>;
  const names = waitingCards(visit).map(({ name }) => name);
  const dealing = phase === "over" ? t("lobby.rematch") : t("lobby.deal");
  const offersParty = seats.length >= FEWEST_FOR_A_PARTY && !settings.next_game_s;
  return (
    <>
      {offersParty && (
        <p class="hint small">{t("party.about", { count: PRESETS.party.settings.first_to })}</p>
      )}
      <div class="row">
        <Button
          label={names.length === 1 ? t("post.play", { name: names[0] }) : dealing}
          icon={phase === "over" ? "again" : "play"}
          look="primary big"
          guarded
          onPress={() => dealOrAsk(visit)}
        />
        {offersParty && <PartyButton visit={visit} />}
        {isCounting && (
          <Button
            label={t("party.wait")}
            icon="pause"
            look="big"
            guarded
            onPress={() => stopCountdown(visit)}
          />
        )}
      </div>
    </>
  );
}

/** The deal, or what it waits for. @param {Props & {isOnShow?: boolean}} props */
export function Next({ visit, isOnShow }) {
  const { room } = visit.view;
  const host = seatOf(room, room.host);
  const count = useCountdown(visit);
  return (
    <div class="next stack">
      {count > 0 && (
        <p class="hint" role="timer">
          {t("party.countdown", { count })}
        </p>
      )}
      {(visit.seats.length > 0 || isOnShow) && <WaitingCards visit={visit} />}
      {visit.isHost && <HostsChoice visit={visit} isCounting={count > 0} />}
      {!visit.isHost && (visit.seats.length > 0 || isOnShow) && host && !count && (
        <p class="hint">
          <Sentence text={t("lobby.hostDeals", { name: host.name })} people={[host]} />
        </p>
      )}
      {!room.seats.length && <p class="hint">{t("lobby.firstIsHost")}</p>}
    </div>
  );
}
