import { useState } from "preact/hooks";

import { FELTS, prefer, preferences } from "../device/preferences.js";
import { LanguageButton } from "../language/picker.jsx";
import { Install } from "../offline/notes.jsx";
import { RulesButton } from "../rules/rules-button.jsx";
import { interject, voice } from "../speech/speech.js";
import { currentVisit, state } from "../state/state.js";
import { Dialog } from "../ui/dialog.jsx";
import { Segments, Toggle } from "../ui/fields.jsx";
import { t } from "../words/t.js";
import { GameForm } from "./game-form.jsx";
import { Keeping } from "./keeping.jsx";
import { PracticeChoice } from "./practice-choice.jsx";
import { RoomActions } from "./room-actions.jsx";

/** @param {boolean} on */
function readAloud(on) {
  prefer({ readAloud: on });
  interject(t("speech.switchedOn"));
}

const DeviceForm = () => (
  <section class="stack">
    <h3>{t("settings.device")}</h3>
    <Segments
      label={t("settings.felt")}
      look="felts"
      choices={FELTS.map((name) => [name, t(`settings.felt.${name}`)])}
      value={preferences.value.felt}
      choose={(name) => prefer({ felt: String(name) })}
    />
    <Toggle
      label={t("settings.sound")}
      value={preferences.value.sound}
      choose={(sound) => prefer({ sound })}
    />
    {voice.value && (
      <Toggle label={t("speech.setting")} value={preferences.value.readAloud} choose={readAloud} />
    )}
    <Install />
  </section>
);

export function Settings() {
  const visit = currentVisit();
  // In a game the rules cannot change, so they come last. The order then holds while it is open.
  const [openedInGame] = useState(visit?.view.room.phase === "playing");
  // A tournament's rules, and who sits where, are its organiser's to choose.
  const isInTournament = state.screen.value.name === "tournament";
  const parts = [
    isInTournament ? (
      <PracticeChoice forAll={Boolean(visit?.view.room.settings.practice)} />
    ) : (
      <GameForm visit={visit} />
    ),
    <DeviceForm />,
    isInTournament ? visit && <RulesButton look="" /> : visit && <RoomActions visit={visit} />,
  ];
  return (
    <Dialog title={t("settings.title")} look="steady roomy" tool={<LanguageButton />}>
      {openedInGame ? parts.reverse() : parts}
      {visit && !isInTournament && <Keeping visit={visit} />}
    </Dialog>
  );
}
