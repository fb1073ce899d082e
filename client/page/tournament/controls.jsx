// The organiser's buttons.

import { saltFor } from "../fairness/salts.js";
import { SettingsButton } from "../settings/settings-button.jsx";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { downloadSheets } from "./download.js";
import { TournamentInvitation } from "./gathering.jsx";
import { OrganiserKeys } from "./keys.jsx";
import { MoveOrganiser, SecondScreen } from "./moving.jsx";
import { PlanDialog } from "./plan.jsx";
import { resultsSheet } from "./results-sheet.js";
import { Roster } from "./roster.jsx";

/** @typedef {{stay: import("./stay.js").Stay}} Props */

/** @param {Props & {look?: string}} props */
function DownloadButton({ stay, look = "" }) {
  async function download() {
    const rounds = await stay.fetchRounds();
    await downloadSheets(stay.view.code, [resultsSheet(stay.view, rounds)]);
  }
  return (
    <Button
      label={t("tournament.download")}
      icon="download"
      look={look}
      guarded
      onPress={download}
    />
  );
}

/** @param {Props & {round: number}} props */
const EndRound = ({ stay, round }) => (
  <Confirm
    action={t("tournament.endRound")}
    applies={stay.view.round === round && stay.view.phase === "playing"}
    act={() => stay.ask({ type: "end_round", round })}
  >
    {t("tournament.endRound.question")}
  </Confirm>
);

/** @param {Props} props */
const FinishEarly = ({ stay }) => (
  <Confirm
    action={t("tournament.finish")}
    applies={stay.view.phase !== "over"}
    act={() => stay.ask({ type: "end_tournament" })}
  >
    {[
      t("tournament.finish.question"),
      stay.view.phase === "playing" && t("tournament.finish.tablesStop"),
      stay.view.format === "knockout" && t("tournament.finish.knockout"),
    ]
      .filter(Boolean)
      .join(" ")}
  </Confirm>
);

/** @param {Props} props */
const Erase = ({ stay }) => (
  <Confirm action={t("tournament.erase")} act={() => stay.ask({ type: "erase" })}>
    {t("tournament.erase.question")}
  </Confirm>
);

/** @param {import("../protocol/types.js").Tournament} view */
function latecomersNote({ settings, round, rounds }) {
  if (settings.locked) return t("errors.tournament_locked");
  return round === rounds ? t("tournament.latecomers.last") : t("tournament.latecomers");
}

/** @param {Props} props */
const Invite = ({ stay }) => (
  <Dialog title={t("settings.invite")} look="latecomers" applies={stay.view.phase !== "over"}>
    <TournamentInvitation stay={stay} />
    <p class="aside">{latecomersNote(stay.view)}</p>
  </Dialog>
);

/** @param {Props} props */
function More({ stay }) {
  const { phase, round } = stay.view;
  /** @param {string} label @param {import("../art/icons.js").IconName} icon @param {import("preact").ComponentType<Props & {round: number}>} View */
  const item = (label, icon, View) => (
    <Button
      key={label}
      label={label}
      icon={icon}
      guarded
      onPress={() => openDialog(View, { stay, round })}
    />
  );
  return (
    <Dialog title={t("tournament.more")} look="steady">
      {item(t("tournament.secondScreen"), "eye", SecondScreen)}
      {item(t("settings.handOver"), "phone", MoveOrganiser)}
      {item(t("keys.title"), "lock", OrganiserKeys)}
      <SettingsButton label={t("settings.device")} look="" />
      {phase !== "over" && item(t("tournament.plan"), "sliders", PlanDialog)}
      {phase !== "over" && item(t("settings.invite"), "share", Invite)}
      {phase !== "over" && round > 0 && <DownloadButton stay={stay} />}
      {phase !== "over" && round > 0 && item(t("tournament.finish"), "trophy", FinishEarly)}
      {item(t("tournament.erase"), "close", Erase)}
    </Dialog>
  );
}

/** The one thing to do next. Its key makes each a new button, which ignores a tap meant for the last.
 * @param {Props} props */
function NextStep({ stay }) {
  const { phase, round, commitment } = stay.view;
  if (phase === "over") return <DownloadButton stay={stay} look="primary" />;
  if (phase === "playing") {
    return (
      <Button
        label={t("tournament.endRound")}
        icon="flag"
        guarded
        onPress={() => openDialog(EndRound, { stay, round })}
      />
    );
  }
  return (
    <Button
      label={phase === "lobby" ? t("tournament.start") : t("tournament.nextRound")}
      icon="play"
      look="primary"
      guarded
      onPress={() => stay.ask({ type: "next_round", round: round + 1, salt: saltFor(commitment) })}
    />
  );
}

/** @param {Props} props */
export const Controls = ({ stay }) => (
  <div class="organiser-controls">
    <Button
      label={t("tournament.players")}
      icon="people"
      look="round"
      onPress={() => openDialog(Roster, { stay })}
    />
    <Button
      label={t("tournament.more")}
      icon="dots"
      look="round"
      onPress={() => openDialog(More, { stay })}
    />
    <NextStep key={`${stay.view.phase} ${stay.view.round}`} stay={stay} />
  </div>
);
