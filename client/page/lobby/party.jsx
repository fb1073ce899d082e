// Quick games, one after another, until there is a champion.

import { useEffect, useState } from "preact/hooks";

import { preferences } from "../device/preferences.js";
import { PRESETS } from "../protocol/declared.js";
import { houseRulesOf, neededBy } from "../protocol/games.js";
import { withDefaults } from "../rules/choices.js";
import { openDialog } from "../state/dialogs.js";
import { announce } from "../state/notices.js";
import { Button } from "../ui/button.jsx";
import { Confirm } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { dealOrAsk } from "./dealing.jsx";

/** @import { Visit } from "../state/visit.js" */

export const FEWEST_FOR_A_PARTY = 4;

/** @param {Visit} visit */
async function beginParty(visit) {
  const { rules, settings } = PRESETS.party;
  // Bedtime's clock goes with Bedtime. A limit that the host has set stays.
  const { time_limit = null } = houseRulesOf(visit.view.room.rules);
  await visit.ask({ type: "configure", rules: { time_limit, ...rules }, settings });
  await dealOrAsk(visit);
}

/** @param {{visit: Visit}} props */
const StartAfresh = ({ visit }) => (
  <Confirm
    action={t("party.start")}
    applies={visit.isHost && visit.view.room.phase !== "playing"}
    act={() => visit.ask({ type: "reset_score" }).then(() => beginParty(visit))}
  >
    {t("party.resetsScore")}
  </Confirm>
);

/** @param {{visit: Visit}} props */
export function PartyButton({ visit }) {
  const { played, settings } = visit.view.room;
  // Wins from other days would make a champion of the first game. A paused party keeps its own.
  const hasOtherScore = played > 0 && settings.first_to === null;
  return (
    <Button
      label={t("party.party")}
      icon="trophy"
      look="second big"
      guarded
      onPress={() => (hasOtherScore ? openDialog(StartAfresh, { visit }) : beginParty(visit))}
    />
  );
}

/** Back to the game that this device usually deals. @param {Visit} visit */
export function endParty(visit) {
  const usual = withDefaults(preferences.value).rules;
  const now = visit.view.room.rules;
  const undone = Object.keys(PRESETS.party.rules).map((name) => [name, usual[name]]);
  const time_limit = now.time_limit ?? usual.time_limit;
  const rules = { time_limit, ...Object.fromEntries(undone), ...neededBy(now) };
  return visit.ask({ type: "configure", rules, settings: { first_to: null, next_game_s: null } });
}

/** @param {Visit} visit */
export const stopCountdown = (visit) =>
  visit.ask({ type: "configure", settings: { next_game_s: null } });

/** The seconds until the server deals the next game, or 0 if none is coming by itself.
 * @param {Visit} visit */
export function useCountdown(visit) {
  const dealsAtMs = visit.dealsAtMs.value;
  const leftMs = dealsAtMs === null ? 0 : dealsAtMs - performance.now();
  // It stays at 1 until the deal arrives.
  const count = dealsAtMs === null ? 0 : Math.max(1, Math.ceil(leftMs / 1000));
  const [, redraw] = useState({});
  useEffect(() => {
    if (count <= 1) return;
    const timer = setTimeout(() => redraw({}), leftMs % 1000);
    return () => clearTimeout(timer);
  });
  useEffect(() => void (count && announce(t("party.countdown", { count }))), [count > 0]);
  return count;
}
