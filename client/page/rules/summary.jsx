// The chosen rules in a line, and how long a game of them takes.

import { fetchLength } from "../net/api.js";
import { MIN_SEATS } from "../protocol/declared.js";
import { gameOf } from "../protocol/games.js";
import { Button } from "../ui/button.jsx";
import { useLoaded } from "../ui/hooks.js";
import { t } from "../words/t.js";
import { describeRules, gameName } from "./choices.js";
import { estimate, tooShort } from "./estimate.js";

/** @import { Choices, Values } from "../protocol/types.js" */
/** @typedef {(changes: Choices) => unknown} Change */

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
  const warning = tooShort(rules, players);
  return (
    <div class="stack rules-summary">
      <p>
        <b>{gameName(gameOf(rules))}</b>
        {describeRules(rules)}
      </p>
      <p class={`estimate ${warning ? "problem" : "aside"}`}>{warning ?? text}</p>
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
