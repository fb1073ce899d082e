// The game that the first page deals, and the three that most families want.

import { preferences, preferGame } from "../device/preferences.js";
import { gameOf } from "../protocol/games.js";
import { changesFor, describeRules, gameName, withDefaults } from "../rules/choices.js";
import { switchGame } from "../rules/switching.js";
import { Segments } from "../ui/fields.jsx";
import { t } from "../words/t.js";

const AT_HAND = ["classic", "quick", "bedtime"];

export function UsualGame() {
  const { rules } = withDefaults(preferences.value);
  const game = gameOf(rules);
  return (
    <div class="next-game">
      <Segments
        label={t("settings.game")}
        choices={AT_HAND.map((name) => [name, gameName(name)])}
        value={game}
        choose={(name) =>
          switchGame(rules, String(name), (next, before) => preferGame(changesFor(next, before)))
        }
      />
      <p>
        {!AT_HAND.includes(game) && <b>{gameName(game)}</b>}
        {describeRules(rules)}
      </p>
    </div>
  );
}
