// How the last game ended.

import { Tally } from "../practice/tally.jsx";
import { cardsHeld, nameOf, playerFace, winnersOf } from "../protocol/views.js";
import { whenLoaded } from "../state/server.js";
import { Avatar, Icon, Name, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { Chart } from "./chart.jsx";
import { biggestWarOf, explanationOf, verdictOf } from "./outcome.js";

/** @import { Game, Room } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */

const DOWNLOAD_GRACE_MS = 60_000;

/** @param {{room: Room, game: Game}} props */
export function Podium({ room, game }) {
  const winners = winnersOf(game);
  return (
    <div class={`podium ${winners.length > 2 ? "shared" : ""}`}>
      {winners.length > 0 && <Icon name="crown" />}
      <div class="faces">
        {winners.map((seat) => (
          <Avatar face={playerFace(room, game, seat)} />
        ))}
      </div>
      <h2>
        <Sentence text={verdictOf(game)} people={game.players} />
      </h2>
      <p>{explanationOf(game)}</p>
      <Tally room={room.code} game={game.number} />
    </div>
  );
}

/** @param {{room: Room, game: Game}} props */
function Places({ room, game }) {
  const places = game.result?.places ?? [];
  return (
    <ol class="places" aria-label={t("results.places")}>
      {places.flatMap((seats, index) =>
        game.players
          .filter(({ seat }) => seats.includes(seat))
          .map((player) => (
            <li>
              <b>{t("results.place", { place: places.slice(0, index).flat().length + 1 })}</b>
              <Avatar face={playerFace(room, game, player.seat)} />
              <Name name={nameOf(game, player.seat)} />
              <small>{t("cards.count", { count: cardsHeld(player) })}</small>
            </li>
          )),
      )}
    </ol>
  );
}

/** @param {Visit} visit @param {number} game Its number. */
export async function downloadRecord(visit, game) {
  const text = JSON.stringify(await visit.fetchRecord(game), null, 2);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `war-${visit.view.room.code}-${game}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MS);
}

/** @param {Visit} visit @param {Game} game A finished game never changes, so it cannot go stale. */
export const checkDeal = (visit, game) =>
  whenLoaded(import("./deal-check.jsx"), ({ showDealCheck }) => showDealCheck(visit, game));

/** @param {{visit: Visit, game: Game}} props */
export function Story({ visit, game }) {
  const { view, history } = visit;
  return (
    <div class="story paper stack">
      {game.battle > 0 && (
        <>
          <Places room={view.room} game={game} />
          <Chart history={history} room={view.room} game={game} />
          <p class="aside">
            <Icon name="swords" />
            <Sentence
              text={biggestWarOf(game, history?.biggest_war ?? null)}
              people={game.players}
            />
          </p>
        </>
      )}
      <div class="row">
        <Button label={t("results.check")} icon="shield" onPress={() => checkDeal(visit, game)} />
        <Button
          label={t("results.download")}
          icon="download"
          onPress={() => downloadRecord(visit, game.number)}
        />
      </div>
    </div>
  );
}
