// The chosen rules in a line, and how long a game of them takes.

import { fetchLength } from "../net/api.js";
import { MIN_SEATS } from "../protocol/declared.js";
import { Button } from "../ui/button.jsx";
import { Segments } from "../ui/fields.jsx";
import { useLoaded } from "../ui/hooks.js";
import { t } from "../words/t.js";
import { extrasOf, LENGTHS, lengthOf } from "./choices.js";
import { estimate } from "./estimate.js";

/** @import { Choices, Values } from "../protocol/types.js" */
/** @typedef {(changes: Choices) => unknown} Change */

/** @param {Values} rules */
export function describeRules(rules) {
  const length = lengthOf(rules);
  const extras = extrasOf(rules);
  return [length && t(`rules.${length}.about`), extras.join(" · ")].filter(Boolean).join(" ");
}

/** @param {{rules: Values, change: Change, disabled?: boolean}} props */
export const LengthChoice = ({ rules, change, disabled }) => (
  <Segments
    label={t("rules.length")}
    choices={Object.keys(LENGTHS).map((name) => [name, t(`rules.${name}`)])}
    value={lengthOf(rules)}
    choose={(name) => change({ rules: LENGTHS[String(name)] })}
    disabled={disabled}
  />
);

/**
 * The estimate arrives late, so it has its room kept, and what may follow it comes last.
 * @param {{rules: Values, seats: number, advises?: boolean, change?: Change, children?: import("preact").ComponentChildren}} props
 */
export function RulesSummary({ rules, seats, advises, change, children }) {
  const players = Math.max(MIN_SEATS, seats);
  const { text, advice } =
    useLoaded(
      async () => estimate(await fetchLength(rules, players), rules, players),
      [JSON.stringify(rules), players],
    ) ?? {};
  return (
    <div class="stack rules-summary">
      <p>
        <b>{t(`rules.${lengthOf(rules) ?? "custom"}`)}</b>
        {describeRules(rules)}
      </p>
      <p class="aside estimate">{text}</p>
      {children}
      {advises && advice && <p class="aside">{advice.text}</p>}
      {change && advice && (
        <Button
          label={t("rules.suggestLimit", { battles: advice.limit })}
          icon="flag"
          guarded
          onPress={() => change({ rules: { battle_limit: advice.limit } })}
        />
      )}
    </div>
  );
}
