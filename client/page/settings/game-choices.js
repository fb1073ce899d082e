import { useState } from "preact/hooks";

import { preferences, preferGame } from "../device/preferences.js";
import { withDefaults } from "../rules/choices.js";
import { report } from "../state/notices.js";

/** @import { Choices } from "../protocol/types.js" */

/**
 * The room's rules and settings, or else those for the next room, and how to change them. A choice
 * shows at once, and goes back only if it is refused.
 * @param {import("../state/visit.js").Visit} [visit]
 */
export function useGameChoices(visit) {
  const [pending, setPending] = useState(/** @type {Choices[]} */ ([]));
  const { rules, settings } = withDefaults(visit?.view.room ?? preferences.value);
  for (const changes of pending) {
    Object.assign(rules, changes.rules);
    Object.assign(settings, changes.settings);
  }

  /** @param {Choices} changes */
  async function change(changes) {
    setPending((others) => [...others, changes]);
    try {
      if (visit) await visit.ask({ type: "configure", ...changes });
      preferGame(changes);
    } catch (error) {
      report(error);
    }
    setPending((all) => all.filter((other) => other !== changes));
  }

  return { rules, settings, change };
}
