// What a player sees away from the table. A child who cannot read gets it all from the pictures.

import { prefer } from "../device/preferences.js";
import { useAwake } from "../device/wake-lock.js";
import { Mascot } from "../home/logo.jsx";
import { Tally } from "../practice/tally.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { SettingsButton } from "../settings/settings-button.jsx";
import { openDialog } from "../state/dialogs.js";
import { openTournament } from "../state/navigation.js";
import { Avatar, Icon, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { PersonForm } from "../ui/person-form.jsx";
import { t } from "../words/t.js";
import { OwnPlace } from "./moving.jsx";
import { faceOfEntrant } from "./people.js";
import { Person } from "./person.jsx";
import { Podium } from "./podium.jsx";
import { cardsAt, isFull, othersAt, outcomeAt, playersOf, tableOf } from "./questions.js";
import { EarlierPlayers } from "./sharing.jsx";
import { roundTitle } from "./titles.js";

/** @import { Entrant, Tournament, TournamentTable } from "../protocol/types.js" */
/** @import { Stay } from "./stay.js" */

/** @param {{stay: Stay}} props */
function WayIn({ stay }) {
  const { code, phase, settings } = stay.view;
  const obstacle =
    (phase === "over" && "over") ||
    (settings.locked && "locked") ||
    (stay.unplaced.value && isFull(stay.view) && "full");
  if (obstacle) {
    const watch = () => openTournament({ code, watch: true, keys: [] });
    return (
      <>
        <p role="status">{t(`errors.tournament_${obstacle}`)}</p>
        {obstacle === "full" && (
          <Button
            label={t("farewell.tryAgain")}
            icon="again"
            guarded
            onPress={() => stay.join(stay.unplaced.value?.name)}
          />
        )}
        <Button label={t("home.watch")} icon="eye" guarded onPress={watch} />
      </>
    );
  }
  const label = t("tournament.join");
  if (settings.given_names)
    return <Button label={label} icon="play" look="primary big" onPress={() => stay.join()} />;
  return (
    <PersonForm
      label={t("common.yourName")}
      action={label}
      submit={(person) => (prefer(person), stay.join(person.name))}
    />
  );
}

/** Someone who has opened the link, and has no place yet. @param {{stay: Stay}} props */
export const Door = ({ stay }) => (
  <div class="page pupil door">
    <div class="bar">
      <HomeButton />
      <LanguageButton />
    </div>
    {stay.view.phase === "over" ? <Podium view={stay.view} /> : <Mascot />}
    <div class="paper stack">
      <h1>{t("lobby.invited")}</h1>
      {stay.isCrowdedOut.value && <p role="status">{t("tournament.crowdedOut.lost")}</p>}
      <WayIn stay={stay} />
      <EarlierPlayers stay={stay} />
    </div>
  </div>
);

/** @param {{view: Tournament, table: TournamentTable, me: Entrant}} props */
const LastGame = ({ view, table, me }) => (
  <section class="paper stack">
    <Tally of={{ room: table.room, game: 1 }} />
    <h2>
      {table.unplayed
        ? t("tournament.unplayed")
        : t("tournament.outcome", { outcome: outcomeAt(table, me.id) ?? "" })}
    </h2>
    <ul class="last-game">
      {playersOf(view, table.players).map((player) => (
        <li key={player.id} class={table.winners?.includes(player.id) ? "winner" : ""}>
          <Icon name="crown" />
          <Person player={player} />
          <b>{t("cards.count", { count: cardsAt(table, player.id) ?? 0 })}</b>
        </li>
      ))}
      {othersAt(table).map(({ hasLeft, hasWon }) => (
        <li class={hasWon ? "winner" : ""}>
          <Icon name="crown" />
          <Person hasLeft={hasLeft} />
        </li>
      ))}
    </ul>
    {cardsAt(table, me.id) === 0 && <p>{t("tournament.flipToCount")}</p>}
  </section>
);

/** @param {Tournament} view @param {Entrant} me @param {TournamentTable} [table] */
function whatIsComing({ phase, format, round, rounds }, me, table) {
  if (phase === "lobby") return t("tournament.coming.first");
  if (table && !table.winners) return t("tournament.coming.table");
  if (round === rounds) return t("tournament.coming.podium");
  return format === "knockout" && me.out
    ? t("tournament.coming.friendly")
    : t("tournament.coming.next");
}

/** @param {Tournament} view @param {Entrant} me */
function lastWord({ winners }, { id, place, late }) {
  if (winners?.includes(id)) return t("tournament.youWon", { count: winners.length });
  return late ? t("tournament.noPlace") : t("tournament.yourPlace", { place });
}

/** @param {{stay: Stay, me: Entrant}} props */
export function Pupil({ stay, me }) {
  const { view } = stay;
  const table = tableOf(view.tables, me.id);
  const isOver = view.phase === "over";
  // A screen that sleeps between rounds would miss the next.
  useAwake(!isOver);
  return (
    <div class={`page pupil ${view.round ? "" : "unplayed"}`}>
      <div class="bar">
        {isOver && <HomeButton />}
        <h1>{roundTitle(view)}</h1>
        {!isOver && (
          <Button
            label={t("tournament.ownPlace")}
            icon="dots"
            look="round"
            onPress={() => openDialog(OwnPlace, { stay })}
          />
        )}
        <SettingsButton />
      </div>
      <div class="myself">
        <Avatar face={faceOfEntrant(me)} />
        <h2>
          <Name name={me.name} />
        </h2>
        {me.wins > 0 && (
          <p class="crowns" role="img" aria-label={t("score.wins", { count: me.wins })}>
            {Array.from({ length: me.wins }, () => (
              <Icon name="crown" />
            ))}
          </p>
        )}
      </div>
      {isOver ? (
        <>
          <div class="paper stack">
            <Tally of={{ tournament: view.code }} />
            <h2>{lastWord(view, me)}</h2>
          </div>
          <Podium view={view} />
        </>
      ) : (
        <>
          {table?.winners && !table.written_off && <LastGame view={view} table={table} me={me} />}
          <div class="coming" role="status">
            <span class="waiting-cards" aria-hidden="true">
              <span class="card back" />
              <span class="card back" />
              <span class="card back" />
            </span>
            <p>{whatIsComing(view, me, table)}</p>
          </div>
        </>
      )}
    </div>
  );
}
