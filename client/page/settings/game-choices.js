import { useState } from "preact/hooks";

import { preferences, preferGame } from "../device/preferences.js";
import { withDefaults } from "../rules/choices.js";
import { report, toast } from "../state/notices.js";
import { t } from "../words/t.js";

/** @import { Choices } from "../protocol/types.js" */

/**
 * A choice shows at once, and goes back only if it is refused.
 * @template {{rules: object, settings: object}} Saved
 * @template {{rules?: object | null, settings?: object | null}} Changes
 * @param {Saved} saved @param {(changes: Changes) => Promise<unknown>} save
 * @returns {[Saved, (changes: Changes) => Promise<void>]}
 */
export function useChoices(saved, save) {
  const [pending, setPending] = useState(/** @type {Changes[]} */ ([]));
  const chosen = Object.assign({}, saved, ...pending, {
    rules: Object.assign({}, saved.rules, ...pending.map(({ rules }) => rules)),
    settings: Object.assign({}, saved.settings, ...pending.map(({ settings }) => settings)),
  });
  /** @param {Changes} changes */
  async function change(changes) {
    setPending((others) => [...others, changes]);
    await save(changes).catch(report);
    setPending((all) => all.filter((other) => other !== changes));
  }
  return [chosen, change];
}

/**
 * The room's rules and settings, or else those for the next room, and how to change them.
 * @param {import("../state/visit.js").Visit} [visit]
 */
export function useGameChoices(visit) {
  /** @param {Choices} changes */
  async function save(changes) {
    if (visit) await visit.ask({ type: "configure", ...changes });
    preferGame(changes);
    if (visit && changes.settings?.given_names)
      toast(t("people.namesNowGiven"), () => save({ settings: { given_names: false } }));
  }
  const [chosen, change] = useChoices(withDefaults(visit?.view.room ?? preferences.value), save);
  return { ...chosen, change };
}
