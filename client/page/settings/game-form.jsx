// Length, extras, speed and every house rule.

import { isOwner } from "../people/rights.js";
import { isLocalCode } from "../protocol/links.js";
import { EXTRAS, includes, SPEEDS, without } from "../rules/choices.js";
import { LengthChoice, RulesSummary } from "../rules/summary.jsx";
import { Segments } from "../ui/fields.jsx";
import { t } from "../words/t.js";
import { useGameChoices } from "./game-choices.js";
import { HouseRules, SettingFields } from "./option-fields.jsx";

/** @param {{visit?: import("../state/visit.js").Visit}} props */
export function GameForm({ visit }) {
  const { rules, settings, change } = useGameChoices(visit);
  const isGuest = visit ? !visit.isHost : false;
  const rulesFixed = isGuest || visit?.view.room.phase === "playing";
  const mayBeJoined = visit ? !isLocalCode(visit.view.room.code) : false;
  const hidden = [
    "pace_ms",
    !mayBeJoined && "locked",
    visit?.isHost && !isOwner(visit) && "given_names",
  ];
  return (
    <section class="stack">
      <h3>{t("settings.game")}</h3>
      {rulesFixed && (
        <p class="note">{isGuest ? t("settings.hostOnly") : t("settings.betweenGames")}</p>
      )}
      <LengthChoice rules={rules} change={change} disabled={rulesFixed} />
      <fieldset disabled={rulesFixed}>
        <legend>{t("settings.extras")}</legend>
        <div class="segments">
          {Object.entries(EXTRAS).map(([name, extra]) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={includes(rules, extra)}
                onChange={({ currentTarget }) =>
                  change({ rules: currentTarget.checked ? extra : without(extra) })
                }
              />
              <span>{t(`rules.${name}`)}</span>
            </label>
          ))}
        </div>
      </fieldset>
      <Segments
        label={t("settings.speed")}
        description={t("settings.speed.about")}
        choices={Object.entries(SPEEDS).map(([name, pace]) => [pace, t(`settings.speed.${name}`)])}
        value={settings.pace_ms}
        choose={(pace_ms) => change({ settings: { pace_ms } })}
        disabled={isGuest}
      />
      <HouseRules rules={rules} change={change} disabled={rulesFixed}>
        <SettingFields
          settings={settings}
          shows={(name) => !hidden.includes(name)}
          change={change}
          disabled={isGuest}
        />
      </HouseRules>
      {/* Below every choice, because its height changes with them. */}
      <RulesSummary rules={rules} seats={visit?.view.room.seats.length ?? 0} />
    </section>
  );
}
