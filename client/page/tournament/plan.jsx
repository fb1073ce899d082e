// The organiser's choices. They hold for the rounds to come.

import { MAX_SEATS, MIN_SEATS } from "../protocol/declared.js";
import { gameOf } from "../protocol/games.js";
import { changesFor, gameName } from "../rules/choices.js";
import { tooShort } from "../rules/estimate.js";
import { RulesSummary } from "../rules/summary.jsx";
import { Gallery } from "../settings/gallery.jsx";
import { useChoices } from "../settings/game-choices.js";
import { SettingFields } from "../settings/option-fields.jsx";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { Menu, Segments, Toggle } from "../ui/fields.jsx";
import { numeral, t } from "../words/t.js";

/** @import { Request, Value, Values } from "../protocol/types.js" */
/** @import { Stay } from "./stay.js" */
/** @typedef {Omit<Extract<Request, {type: "configure_tournament"}>, "type" | "id">} Changes */

const MOST_ROUNDS = 20;
const USUAL_SIZES = [2, 3, 4];
const SETTINGS = ["given_names", "locked", "cover_after_s"];
// A child who is counting pips must not lose the seat to Walter.
const COVER_AFTER_S = { usual: 20, practising: 60 };

/** @param {number[]} numbers @returns {[Value, string][]} */
const labelled = (numbers) => numbers.map((number) => [number, numeral(number)]);

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** Walter's patience follows Practice, unless the organiser has set it.
 * @param {Changes} changes @param {Values} settings @returns {Changes} */
function withPatience(changes, settings) {
  const practice = changes.settings?.practice;
  const { usual, practising } = COVER_AFTER_S;
  const [from, to] = practice ? [usual, practising] : [practising, usual];
  if (practice === undefined || settings.cover_after_s !== from) return changes;
  return { ...changes, settings: { ...changes.settings, cover_after_s: to } };
}

/** @param {Stay} stay */
function usePlan(stay) {
  /** @param {Changes} changes */
  const save = (changes) =>
    stay.ask({ type: "configure_tournament", ...withPatience(changes, stay.view.settings) });
  return useChoices(stay.view, save);
}

/** The few that a class often wants, each one tap away. @param {{stay: Stay, inDialog?: boolean}} props */
export function PlanChoices({ stay, inDialog }) {
  const [plan, change] = usePlan(stay);
  const sizes = inDialog ? range(MIN_SEATS, MAX_SEATS) : [...USUAL_SIZES, plan.table_size];
  const warning = tooShort(plan.rules, plan.table_size);
  return (
    <>
      <Segments
        label={t("tournament.format")}
        choices={["rounds", "knockout"].map((name) => [name, t(`tournament.format.${name}`)])}
        value={plan.format}
        choose={(name) => change({ format: name === "knockout" ? name : "rounds" })}
        disabled={plan.phase !== "lobby"}
      />
      <Segments
        label={t("tournament.tableSize")}
        choices={labelled([...new Set(sizes)])}
        value={plan.table_size}
        choose={(size) => change({ table_size: Number(size) })}
      />
      <Toggle
        label={t("options.practice")}
        value={Boolean(plan.settings.practice)}
        choose={(practice) => change({ settings: { practice } })}
      />
      {!inDialog && (
        <Button
          label={t("rules.labelledValue", {
            label: t("options.mode"),
            value: gameName(gameOf(plan.rules)),
          })}
          icon="grid"
          onPress={() => openDialog(PlanDialog, { stay })}
        />
      )}
      {!inDialog && warning && <p class="problem">{warning}</p>}
    </>
  );
}

/** @param {{stay: Stay}} props */
export function PlanDialog({ stay }) {
  const [plan, change] = usePlan(stay);
  // Once a round has ended, making it the last is "Finish", which asks first.
  const fewestRounds = plan.phase === "between" ? plan.round + 1 : Math.max(1, plan.round);
  return (
    <Dialog title={t("tournament.plan")} look="steady roomy" applies={plan.phase !== "over"}>
      <p class="aside">{t("tournament.plan.about")}</p>
      <Gallery
        rules={plan.rules}
        seats={plan.table_size}
        choose={(next, before) => change(changesFor(next, before))}
      >
        <PlanChoices stay={stay} inDialog />
        <Menu
          label={t("tournament.rounds")}
          description={t("tournament.rounds.about")}
          choices={plan.rounds ? labelled(range(fewestRounds, MOST_ROUNDS)) : [[null, "–"]]}
          value={plan.rounds}
          choose={(rounds) => change({ rounds: Number(rounds) })}
          disabled={!plan.rounds}
        />
        <SettingFields
          settings={plan.settings}
          shows={(name) => SETTINGS.includes(name)}
          change={change}
        />
      </Gallery>
      <RulesSummary rules={plan.rules} seats={plan.table_size} />
    </Dialog>
  );
}
