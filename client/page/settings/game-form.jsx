// Length, extras, speed and every house rule. The form follows the server's declarations.

import { RULE_OPTIONS, SETTING_OPTIONS } from "../protocol/declared.js";
import {
  appliesTo,
  EXTRAS,
  includes,
  isInSeconds,
  SPEEDS,
  valueLabel,
  without,
} from "../rules/choices.js";
import { LengthChoice, RulesSummary } from "../rules/summary.jsx";
import { Menu, NumberBox, Segments, Toggle } from "../ui/fields.jsx";
import { t } from "../words/t.js";
import { useGameChoices } from "./game-choices.js";

/** @import { Option, Value } from "../protocol/types.js" */

const MOST_SEGMENTS = 4;
const USUAL_SECONDS = [10, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600];

/** @param {{option: Option, value: Value, choose: (value: Value) => unknown, disabled: boolean}} props */
export function OptionField({ option, ...rest }) {
  const { name, kind, optional } = option;
  const [minimum, maximum] = [option.minimum ?? 0, option.maximum ?? Number.MAX_SAFE_INTEGER];
  const field = { ...rest, label: t(`options.${name}`), description: t(`options.${name}.about`) };
  /** @param {Value[]} values @returns {[Value, string][]} */
  const labelled = (values) => values.map((value) => [value, valueLabel(option, value)]);

  if (kind === "flag") return <Toggle {...field} value={Boolean(rest.value)} />;
  if (kind === "choice") return <Segments {...field} choices={labelled(option.choices)} />;
  if (isInSeconds(option)) {
    const usual = USUAL_SECONDS.filter((seconds) => seconds >= minimum && seconds <= maximum);
    const values = new Set([...(optional ? [null] : []), ...usual, rest.value]);
    return <Menu {...field} choices={labelled([...values])} />;
  }
  const length = maximum - minimum + 1;
  if (optional || length > MOST_SEGMENTS)
    return <NumberBox {...field} minimum={minimum} maximum={maximum} optional={optional} />;
  return <Segments {...field} choices={labelled(Array.from({ length }, (_, i) => minimum + i))} />;
}

/** @param {{visit?: import("../state/visit.js").Visit}} props */
export function GameForm({ visit }) {
  const { rules, settings, change } = useGameChoices(visit);
  const isGuest = visit ? !visit.isHost : false;
  const rulesFixed = isGuest || visit?.view.room.phase === "playing";
  const otherSettings = SETTING_OPTIONS.filter(
    ({ name }) => name !== "pace_ms" && (visit || name !== "locked"),
  );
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
      <details>
        <summary>{t("settings.houseRules")}</summary>
        <div class="stack">
          {RULE_OPTIONS.map((option) => (
            <OptionField
              option={option}
              value={rules[option.name]}
              choose={(value) => change({ rules: { [option.name]: value } })}
              disabled={rulesFixed || !appliesTo(rules, option.name)}
            />
          ))}
          {otherSettings.map((option) => (
            <OptionField
              option={option}
              value={settings[option.name]}
              choose={(value) => change({ settings: { [option.name]: value } })}
              disabled={isGuest}
            />
          ))}
        </div>
      </details>
      {/* Below every choice, because its height changes with them. */}
      <RulesSummary rules={rules} seats={visit?.view.room.seats.length ?? 0} />
    </section>
  );
}
