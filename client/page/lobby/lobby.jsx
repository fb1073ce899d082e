// A room between games: who is here, how to bring others, and how the last game ended.

import { Answers, Question } from "../claims/questions.jsx";
import { useAwake } from "../device/wake-lock.js";
import { Invitation } from "../invite/invitation.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { LeftCards } from "../post/post.jsx";
import { hasScore, scoreOf } from "../protocol/views.js";
import { Podium, Story } from "../results/results.jsx";
import { RulesButton } from "../rules/rules-button.jsx";
import { RulesSummary } from "../rules/summary.jsx";
import { useGameChoices } from "../settings/game-choices.js";
import { SettingsButton } from "../settings/settings-button.jsx";
import { useFitToScreen } from "../ui/fit-to-screen.js";
import { HomeButton } from "../ui/home-button.jsx";
import { ScoreLine } from "../ui/wins.jsx";
import { t } from "../words/t.js";
import { Guests } from "./guests.jsx";
import { Next } from "./next.jsx";
import { Score } from "./score.jsx";
import { Welcome } from "./welcome.jsx";

// An invite may lead to a game that has begun, which must cost no further round trip.
export { SpectatorControls } from "../table/spectator-controls.jsx";

// The way to a seat, the deal, or someone to play with. Never the answer to a stranger's knock.
const NEXT = ".welcome input,.welcome .primary,.next .primary,.company .second";

/** @param {{visit: import("../state/visit.js").Visit}} props */
function Rules({ visit }) {
  const { rules, change } = useGameChoices(visit);
  return (
    <section class="paper stack">
      <RulesSummary
        rules={rules}
        seats={visit.view.room.seats.length}
        advises
        change={visit.isHost ? change : undefined}
      >
        <SettingsButton
          label={visit.isHost ? t("lobby.changeRules") : t("lobby.seeRules")}
          look=""
        />
      </RulesSummary>
    </section>
  );
}

/** @param {{screen: import("../state/state.js").RoomScreen}} props */
export function Lobby({ screen }) {
  const { visit, cameToWatch } = screen;
  const { room, game } = visit.view;
  const { isKeptOut } = screen.seatRequest;
  const root = useFitToScreen(cameToWatch);
  useAwake(cameToWatch && !visit.seats.length);
  const invitation = (
    <div class="paper">
      <Invitation code={room.code} />
    </div>
  );
  const result = visit.isResultNews.value ? game : null;
  const isReturn = Boolean(game) && !result;
  const look = `${result ? "after-game" : "before-game"} ${cameToWatch ? "on-show" : ""}`;
  const toGuest = isKeptOut ? t("table.heading") : t("lobby.invited");
  const guests = <Guests visit={visit} isKeptOut={isKeptOut} />;
  const score = (game || room.settings.first_to) && <Score visit={visit} />;
  const welcome = <Welcome screen={screen} />;
  const rules = <Rules visit={visit} />;
  // An invited guest needs the way in first, someone who comes back needs to see who is here, and
  // the living-room TV needs the code.
  const isOnlyWatching = cameToWatch && !screen.seatRequest.ownSeat;
  const [wayInFirst, wayInLast] = isOnlyWatching ? [null, welcome] : [welcome, null];
  let columns = [
    [wayInFirst, invitation],
    [guests, wayInLast],
    [score, rules],
  ];
  if (isReturn) columns = [[wayInFirst, guests], [score, rules, wayInLast], [invitation]];
  if (result) {
    const story = <Story visit={visit} game={result} />;
    columns = [
      // A TV draws everything smaller if one column is too long.
      [wayInFirst, story, !cameToWatch && score],
      [guests, wayInLast, cameToWatch && score],
      [invitation, rules],
    ];
  }
  columns[0].unshift(<LeftCards visit={visit} />);
  return (
    <div ref={root} class={`page lobby ${look}`} data-next={NEXT}>
      <div class={visit.seats.length ? "bar" : "bar with-globe"}>
        <HomeButton />
        <h1>{visit.seats.length ? t("lobby.heading") : toGuest}</h1>
        <RulesButton />
        {!visit.seats.length && <LanguageButton />}
        <SettingsButton />
      </div>
      {result && (
        <div class="ending">
          <Podium room={room} game={result} />
          <Next visit={visit} isOnShow={cameToWatch} />
          {/* The list below says the same in words. */}
          <div class="standing" aria-hidden="true">
            {hasScore(room) && (
              <ScoreLine
                people={room.seats.map((each) => ({ ...each, wins: scoreOf(room, each) }))}
              />
            )}
          </div>
        </div>
      )}
      <div class="columns">
        {columns.map((parts) => (
          <div class="stack">{parts}</div>
        ))}
      </div>
      {!result && <Next visit={visit} isOnShow={cameToWatch} />}
      <div class="claim paper stack">
        <Question screen={screen} />
        <Answers screen={screen} />
      </div>
    </div>
  );
}
