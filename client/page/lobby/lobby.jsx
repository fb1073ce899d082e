// A room between games: who is here, how to bring others, and how the last game ended.

import { ClaimAnswers, ClaimQuestion, openClaim } from "../claims/claims.jsx";
import { Invitation } from "../invite/invitation.jsx";
import { Podium, Story } from "../results/results.jsx";
import { RulesButton } from "../rules/rules-button.jsx";
import { RulesSummary } from "../rules/summary.jsx";
import { useGameChoices } from "../settings/game-choices.js";
import { SettingsButton } from "../settings/settings-button.jsx";
import { useFitToScreen } from "../ui/fit-to-screen.js";
import { HomeButton } from "../ui/home-button.jsx";
import { useScreen } from "../ui/hooks.js";
import { t } from "../words/t.js";
import { Guests } from "./guests.jsx";
import { Next } from "./next.jsx";
import { Welcome } from "./welcome.jsx";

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
  const root = useScreen();
  useFitToScreen(root, cameToWatch);
  const invitation = (
    <div class="paper">
      <Invitation code={room.code} />
    </div>
  );
  const look = `${game ? "after-game" : "before-game"} ${cameToWatch ? "on-show" : ""}`;
  return (
    <div ref={root} class={`page lobby ${look}`} tabIndex={-1}>
      <div class="bar">
        <HomeButton />
        <h1>{visit.seats.length ? t("lobby.heading") : t("lobby.invited")}</h1>
        <RulesButton />
        <SettingsButton />
      </div>
      {game && (
        <div class="ending">
          <Podium room={room} game={game} />
          <Next visit={visit} />
        </div>
      )}
      <div class="columns">
        {/* An invited guest needs the way in first; the living-room TV needs the code. */}
        <div class="stack">
          {!cameToWatch && <Welcome screen={screen} />}
          {game ? <Story visit={visit} game={game} /> : invitation}
        </div>
        <div class="stack">
          <Guests visit={visit} />
          {cameToWatch && <Welcome screen={screen} />}
        </div>
        <div class="stack">
          {game && invitation}
          <Rules visit={visit} />
        </div>
      </div>
      {!game && <Next visit={visit} />}
      {openClaim(visit) && (
        <div class="claim paper stack">
          <ClaimQuestion visit={visit} />
          <ClaimAnswers visit={visit} />
        </div>
      )}
    </div>
  );
}
