// Quick games, one after another, until there is a champion.

import { useEffect, useState } from "preact/hooks";

import { preferences } from "../device/preferences.js";
import { MIN_SEATS, PRESETS } from "../protocol/declared.js";
import { awaySeats } from "../protocol/views.js";
import { LENGTHS, withDefaults } from "../rules/choices.js";
import { openDialog } from "../state/dialogs.js";
import { announce, report } from "../state/notices.js";
import { state } from "../state/state.js";
import { Button } from "../ui/button.jsx";
import { Confirm } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { dealOrAsk } from "./dealing.jsx";

/** @import { Visit } from "../state/visit.js" */

export const FEWEST_FOR_A_PARTY = 4;

/** @param {Visit} visit */
async function beginParty(visit) {
  const { rules, settings } = PRESETS.party;
  await visit.ask({ type: "configure", rules: { ...LENGTHS.quick, ...rules }, settings });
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
  const changedByParty = Object.keys({ ...LENGTHS.quick, ...PRESETS.party.rules });
  const rules = Object.fromEntries(changedByParty.map((name) => [name, usual[name]]));
  return visit.ask({ type: "configure", rules, settings: { first_to: null, next_game_s: null } });
}

/** @param {Visit} visit */
export const stopCountdown = (visit) =>
  visit.ask({ type: "configure", settings: { next_game_s: null } });

/**
 * The seconds until the next game, or 0 if none is coming by itself. Every screen that saw the
 * last one end counts, and the host's then deals, because a deal needs a player's salt.
 * @param {Visit} visit
 */
export function useCountdown(visit) {
  const { room, game } = visit.view;
  const without = awaySeats(room).map(({ seat }) => seat);
  const isDue =
    visit.justEnded &&
    room.champion === null &&
    game?.result?.reason !== "stopped" &&
    room.seats.length - without.length >= MIN_SEATS;
  const seconds = (isDue && room.settings.next_game_s) || 0;
  const [passed, setPassed] = useState(0);
  useEffect(() => {
    setPassed(0);
    if (!seconds) return;
    announce(t("party.countdown", { count: seconds }));
    const ticking = setInterval(() => setPassed((before) => before + 1), 1000);
    return () => clearInterval(ticking);
  }, [seconds]);

  // A deal would close whatever the host is in the middle of.
  const deals = seconds > 0 && passed >= seconds && visit.isHost && !state.dialogs.value.length;
  useEffect(() => void (deals && visit.deal(without).catch(report)), [deals]);
  return Math.max(0, seconds - passed);
}
