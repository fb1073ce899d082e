// The game, Practice, the speed and every house rule.

import { preferences } from "../device/preferences.js";
import { isOwner } from "../people/rights.js";
import { isLocalCode } from "../protocol/links.js";
import { changesFor, SPEEDS } from "../rules/choices.js";
import { RulesSummary } from "../rules/summary.jsx";
import { Segments } from "../ui/fields.jsx";
import { t } from "../words/t.js";
import { Gallery } from "./gallery.jsx";
import { useGameChoices } from "./game-choices.js";
import { GameLinkButton } from "./game-link.jsx";
import { SettingFields } from "./option-fields.jsx";
import { PracticeChoice } from "./practice-choice.jsx";

/** @param {{visit?: import("../state/visit.js").Visit}} props */
export function GameForm({ visit }) {
  const { rules, settings, change } = useGameChoices(visit);
  const seats = visit?.view.room.seats.length ?? 0;
  const isGuest = visit ? !visit.isHost : false;
  const rulesFixed = isGuest || visit?.view.room.phase === "playing";
  const mayBeJoined = visit ? !isLocalCode(visit.view.room.code) : false;
  const hidden = [
    "pace_ms",
    "practice",
    !mayBeJoined && "locked",
    visit?.isHost && !isOwner(visit) && "given_names",
  ];
  return (
    <section class="stack">
      <h3>{t("settings.game")}</h3>
      {rulesFixed && (
        <p class="note">{isGuest ? t("settings.hostOnly") : t("settings.betweenGames")}</p>
      )}
      <Gallery
        rules={rules}
        seats={seats}
        choose={(next, before) => change(changesFor(next, before))}
        disabled={rulesFixed}
        more={
          <SettingFields
            settings={settings}
            shows={(name) => !hidden.includes(name)}
            change={change}
            disabled={isGuest}
          />
        }
      >
        <PracticeChoice
          forAll={Boolean(settings.practice)}
          chooseForAll={isGuest ? undefined : (practice) => change({ settings: { practice } })}
        />
        <GameLinkButton
          rules={rules}
          practice={Boolean(settings.practice) || preferences.value.practice}
        />
        <Segments
          label={t("settings.speed")}
          description={t("settings.speed.about")}
          choices={Object.entries(SPEEDS).map(([name, pace]) => [
            pace,
            t(`settings.speed.${name}`),
          ])}
          value={settings.pace_ms}
          choose={(pace_ms) => change({ settings: { pace_ms } })}
          disabled={isGuest}
        />
      </Gallery>
      {/* Below every choice, because its height changes with them. */}
      <RulesSummary rules={rules} seats={seats} />
    </section>
  );
}
