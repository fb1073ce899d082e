// A field for each rule or setting, of the kind that the server's declaration calls for.

import { RULE_OPTIONS, SETTING_OPTIONS } from "../protocol/declared.js";
import { neededBy } from "../protocol/games.js";
import { aboutRule } from "../rules/about-rule.js";
import { appliesTo, isInSeconds, valueLabel } from "../rules/choices.js";
import { Menu, Segments, Toggle } from "../ui/fields.jsx";
import { NumberBox } from "../ui/number-box.jsx";
import { t } from "../words/t.js";
import { secondsOffered } from "./seconds-offered.js";

/** @import { Choices, Option, Value, Values } from "../protocol/types.js" */
/** @typedef {{change: (changes: Choices) => unknown, disabled?: boolean}} FormProps */

const MOST_SEGMENTS = 4;

/** @param {{option: Option, description?: string, value: Value, choose: (value: Value) => unknown, disabled?: boolean}} props */
function OptionField({ option, ...rest }) {
  const { name, kind, optional } = option;
  const [minimum, maximum] = [Number(option.minimum), Number(option.maximum)];
  const field = { label: t(`options.${name}`), description: t(`options.${name}.about`), ...rest };
  /** @param {Value[]} values @returns {[Value, string][]} */
  const labelled = (values) => values.map((value) => [value, valueLabel(option, value)]);

  if (kind === "flag") return <Toggle {...field} value={Boolean(rest.value)} />;
  if (kind === "choice") return <Segments {...field} choices={labelled(option.choices)} />;
  if (isInSeconds(option))
    return <Menu {...field} choices={labelled(secondsOffered(option, rest.value))} />;
  const length = maximum - minimum + 1;
  if (optional || length > MOST_SEGMENTS)
    return <NumberBox {...field} minimum={minimum} maximum={maximum} optional={optional} />;
  return <Segments {...field} choices={labelled(Array.from({ length }, (_, i) => minimum + i))} />;
}

/** @param {FormProps & {settings: Values, shows: (name: string) => boolean}} props */
export const SettingFields = ({ settings, shows, change, disabled }) =>
  SETTING_OPTIONS.filter(({ name }) => shows(name)).map((option) => (
    <OptionField
      option={option}
      value={settings[option.name]}
      choose={(value) => change({ settings: { [option.name]: value } })}
      disabled={disabled}
    />
  ));

/** Every rule but what is compared, which makes the game. One that the game settles is disabled.
 * @param {{rules: Values, choose: (changes: Values) => unknown, disabled?: boolean, quickOnly?: boolean, children?: import("preact").ComponentChildren}} props */
export function HouseRules({ rules, choose, disabled, quickOnly, children }) {
  const needed = { ...neededBy(rules), ...(quickOnly && { mode: "quick" }) };
  return (
    <details>
      <summary>{t("settings.houseRules")}</summary>
      <div class="stack">
        {RULE_OPTIONS.filter(({ name }) => name !== "compare").map((option) => (
          <OptionField
            option={option}
            description={
              option.name in needed ? t("gallery.settled") : aboutRule(rules, option.name)
            }
            value={rules[option.name]}
            choose={(value) => choose({ [option.name]: value })}
            disabled={disabled || option.name in needed || !appliesTo(rules, option.name)}
          />
        ))}
        {children}
      </div>
    </details>
  );
}
