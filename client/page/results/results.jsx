// How the last game ended.

import { Tally } from "../practice/tally.jsx";
import { cardsHeld, faceOf, nameOf, playerFace, seatOf, winnersOf } from "../protocol/views.js";
import { Avatar, Icon, Name, Sentence } from "../ui/art.jsx";
import { t } from "../words/t.js";
import { Chart } from "./chart.jsx";
import { CheckDealButton } from "./check-button.jsx";
import { biggestWarOf, explanationOf, verdictOf } from "./outcome.js";

/** @import { Game, Room } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */

/** @param {{room: Room, game: Game}} props */
export function Podium({ room, game }) {
  const champion = seatOf(room, room.champion);
  const faces = champion
    ? [faceOf(room, champion.seat)]
    : winnersOf(game).map((seat) => playerFace(game, seat));
  const verdict = champion ? t("party.champion", { name: champion.name }) : verdictOf(game);
  return (
    <>
      <Tally of={{ room: room.code, game: game.number }} game={game} />
      <div class={`podium ${faces.length > 2 ? "shared" : ""} ${champion ? "champion" : ""}`}>
        {faces.length > 0 && <Icon name={champion ? "trophy" : "crown"} />}
        <div class="faces">
          {faces.map((face) => (
            <Avatar face={face} />
          ))}
        </div>
        <h2>
          <Sentence text={verdict} people={[...game.players, ...room.seats]} />
        </h2>
        <p>
          {champion
            ? t("party.championsWins", { wins: champion.wins, played: room.played })
            : explanationOf(game)}
        </p>
      </div>
    </>
  );
}

/** @param {{game: Game}} props */
function Places({ game }) {
  const places = game.result?.places ?? [];
  return (
    <ol class="places" aria-label={t("results.places")}>
      {places.flatMap((seats, index) =>
        game.players
          .filter(({ seat }) => seats.includes(seat))
          .map((player) => (
            <li>
              <b>{t("results.place", { place: places.slice(0, index).flat().length + 1 })}</b>
              <Avatar face={playerFace(game, player.seat)} />
              <Name name={nameOf(game, player.seat)} />
              <small>{t("cards.count", { count: cardsHeld(player) })}</small>
            </li>
          )),
      )}
    </ol>
  );
}

/** A party is won by wins, and not by the cards of its last game. @param {{room: Room}} props */
const PartyPlaces = ({ room: { seats } }) => (
  <ol class="places" aria-label={t("results.places")}>
    {[...seats]
      .sort((a, b) => b.wins - a.wins)
      .map((seat) => (
        <li>
          <b>
            {t("results.place", { place: seats.filter(({ wins }) => wins > seat.wins).length + 1 })}
          </b>
          <Avatar face={seat} />
          <Name name={seat.name} />
          <small>{t("score.wins", { count: seat.wins })}</small>
        </li>
      ))}
  </ol>
);

/** @param {{visit: Visit, game: Game}} props */
export function Story({ visit, game }) {
  const { history, view } = visit;
  const war = history?.biggest_war;
  if (!game.battle) return null;
  return (
    <div class="story paper stack">
      {view.room.champion === null ? <Places game={game} /> : <PartyPlaces room={view.room} />}
      <Chart history={history} game={game} />
      <p class="aside">
        <Icon name="swords" />
        {war !== undefined && <Sentence text={biggestWarOf(game, war)} people={game.players} />}
      </p>
      <CheckDealButton visit={visit} game={game} look="check-deal" />
    </div>
  );
}
