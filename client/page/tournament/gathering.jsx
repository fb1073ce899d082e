// The projector before the first round: the way in, and everyone who has come.

import { Invitation } from "../invite/invitation.jsx";
import { tournamentQuery } from "../protocol/links.js";
import { openDialog } from "../state/dialogs.js";
import { openNewClass } from "../state/navigation.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { Person } from "./person.jsx";
import { PlanChoices } from "./plan.jsx";
import { PlayerActions } from "./roster.jsx";

/** @typedef {{stay: import("./stay.js").Stay}} Props */

/** @param {Props} props */
export const TournamentInvitation = ({ stay: { view } }) => (
  <Invitation code={view.code} query={tournamentQuery(view.code)} label={t("tournament.code")} />
);

/** @param {Props & {player: import("../protocol/types.js").Entrant}} props */
function Arrival({ stay, player }) {
  const contents = (
    <>
      <Person player={player} />
      {!player.connected && (
        <span role="img" aria-label={t("tournament.trouble.away")}>
          <Icon name="moon" />
        </span>
      )}
    </>
  );
  if (!stay.isOrganiser) return <span class="chip">{contents}</span>;
  return (
    <Button look="chip" guarded onPress={() => openDialog(PlayerActions, { stay, id: player.id })}>
      {contents}
    </Button>
  );
}

/** It stands where the players will, so it goes once this is plainly a tournament. */
const ClassOffer = () => (
  <div class="paper class-offer">
    <p>{t("teacher.make.about")}</p>
    <Button label={t("teacher.make")} icon="people" look="second" onPress={openNewClass} />
  </div>
);

/** @param {Props} props */
export function Gathering({ stay }) {
  const { players, settings } = stay.view;
  return (
    <div class="gathering">
      <div class="paper way-in">
        <TournamentInvitation stay={stay} />
      </div>
      {stay.isOrganiser && (
        <div class="paper stack plan">
          <PlanChoices stay={stay} />
        </div>
      )}
      <section class={`arrivals ${players.length > 40 ? "many" : ""}`}>
        <h2 class="with-icon">
          {settings.locked && <Icon name="lock" />}
          {t("tournament.playerCount", { count: players.length })}
        </h2>
        <ul>
          {players.map((player) => (
            <li key={player.id}>
              <Arrival stay={stay} player={player} />
            </li>
          ))}
        </ul>
        {stay.isOrganiser && !players.length && <ClassOffer />}
      </section>
    </div>
  );
}
