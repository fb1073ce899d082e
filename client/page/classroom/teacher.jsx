// The teacher's own screen.

import { useEffect, useState } from "preact/hooks";

import { wallClockMs } from "../device/clock.js";
import { load, storeInTab } from "../device/storage.js";
import { useAwake } from "../device/wake-lock.js";
import { saltFor } from "../fairness/salts.js";
import { LinkToScan } from "../invite/invitation.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { gameOf } from "../protocol/games.js";
import { roomQuery, wordField } from "../protocol/links.js";
import { gameName } from "../rules/choices.js";
import { SettingsButton } from "../settings/settings-button.jsx";
import { closeDialogs, openDialog } from "../state/dialogs.js";
import { notices } from "../state/notices.js";
import { ownPage } from "../state/server.js";
import { CrowdedLink } from "../tournament/crowded-link.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { Menu } from "../ui/fields.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { t } from "../words/t.js";
import { ClassList, liveFigures, StateCounts } from "./class-list.jsx";
import { KeyButton } from "./key.jsx";
import { ClassGame } from "./levels.jsx";
import { Places } from "./places.jsx";
import { Poster } from "./poster.jsx";
import { PrivacyButton } from "./privacy.jsx";
import { ClassProjector } from "./projector.jsx";
import { ReportButton } from "./report.jsx";
import { WordPictures } from "./word.jsx";

/** @typedef {{stay: import("../tournament/stay.js").Stay}} Props */

const MINUTES = [5, 10, 15, 20, 25, 30, 40, 45, 60, 90, 120];
const USUAL_MINUTES = 15;
const MINUTE_MS = 60_000;
const TICK_MS = 1000;

/** The teacher's own date, which in her morning or evening may not be the server's. */
function today() {
  // eslint-disable-next-line no-restricted-globals -- It names the day, and times nothing.
  const now = new Date(wallClockMs());
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {{endsAtMs: number}} props */
function TimeLeft({ endsAtMs }) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const count = Math.max(1, Math.ceil((endsAtMs - performance.now()) / MINUTE_MS));
  return <h2>{t("lesson.timeLeft", { count })}</h2>;
}

/** @param {Props & {showHere: () => void}} props */
function Projecting({ stay, showHere }) {
  const { code, lesson } = stay.view;
  const query = roomQuery(code, true) + wordField(lesson?.word ?? "");
  return (
    <Dialog title={t("teacher.projector")} applies={Boolean(lesson)}>
      <p>{t("teacher.projector.about")}</p>
      <Button label={t("teacher.projector.here")} icon="screen" look="primary" onPress={showHere} />
      <a class="button" href={ownPage() + query} target="_blank">
        {t("tournament.secondScreen.open")}
      </a>
      <details>
        <summary>{t("teacher.projector.elsewhere")}</summary>
        <div class="stack">
          <LinkToScan tail={query} />
        </div>
      </details>
    </Dialog>
  );
}

/** @param {Props} props */
const EndLesson = ({ stay }) => (
  <Confirm
    action={t("teacher.end")}
    applies={Boolean(stay.view.lesson)}
    act={() => stay.ask({ type: "end_lesson" })}
  >
    {t("teacher.end.question")}
  </Confirm>
);

/** @param {Props} props */
const EraseClass = ({ stay }) => (
  <Confirm action={t("teacher.eraseClass")} act={() => stay.ask({ type: "erase" })}>
    {t("teacher.eraseClass.question")}
  </Confirm>
);

/** @param {Props} props */
const More = ({ stay }) => (
  <Dialog title={t("tournament.more")} look="steady">
    <SettingsButton label={t("settings.device")} look="" />
    <Button
      label={t("teacher.eraseClass")}
      icon="erase"
      onPress={() => openDialog(EraseClass, { stay })}
    />
  </Dialog>
);

/** @param {Props & {showHere: () => void}} props */
function RunningLesson({ stay, showHere }) {
  const { right, answered } = liveFigures(stay) ?? {};
  return (
    <section class="paper lesson-controls">
      <div>
        <TimeLeft endsAtMs={stay.lessonEndsAtMs} />
        <p>{t("teacher.right", { right: right ?? 0, answered: answered ?? 0 })}</p>
      </div>
      <WordPictures faces={stay.view.lesson?.word.split("-") ?? []} />
      <Button
        label={t("teacher.projector")}
        icon="screen"
        look="primary"
        guarded
        onPress={() => openDialog(Projecting, { stay, showHere })}
      />
      <Button
        label={t("teacher.end")}
        icon="flag"
        guarded
        onPress={() => openDialog(EndLesson, { stay })}
      />
      <StateCounts stay={stay} />
    </section>
  );
}

/** @param {Props} props */
function NextLesson({ stay }) {
  const { commitment, rules } = stay.view;
  const [minutes, setMinutes] = useState(USUAL_MINUTES);
  const start = () =>
    stay.ask({ type: "start_lesson", minutes, date: today(), salt: saltFor(commitment) });
  return (
    <section class="paper lesson-controls">
      <Button
        label={t("rules.labelledValue", {
          label: t("teacher.game"),
          value: gameName(gameOf(rules)),
        })}
        icon="grid"
        onPress={() => openDialog(ClassGame, { stay })}
      />
      <Menu
        label={t("teacher.length")}
        choices={MINUTES.map((count) => [count, t("common.minutes", { count })])}
        value={minutes}
        choose={(count) => setMinutes(Number(count))}
      />
      <Button label={t("teacher.start")} icon="play" look="primary" guarded onPress={start} />
    </section>
  );
}

/** It outlasts a reload, which must not put the children's levels on the wall.
 * @param {string} code @returns {[boolean, (isOn: boolean) => void]} */
function useProjecting(code) {
  const [isOn, setOn] = useState(() => Boolean(load(`projecting.${code}`)));
  /** @param {boolean} next */
  function set(next) {
    closeDialogs();
    notices.toast.value = null;
    storeInTab(`projecting.${code}`, next);
    setOn(next);
  }
  return [isOn, set];
}

/** @param {Props} props */
export function TeacherScreen({ stay }) {
  const { code, lesson, players } = stay.view;
  const [isProjecting, setProjecting] = useProjecting(code);
  useAwake(Boolean(lesson));
  if (isProjecting) {
    return (
      <>
        <ClassProjector stay={stay} />
        <div class="projecting-tools">
          {lesson && (
            <Button
              label={t("teacher.places")}
              icon="lock"
              look="round"
              onPress={() => openDialog(Places, { stay })}
            />
          )}
          <Button
            label={t("teacher.projector.back")}
            icon="close"
            look="round"
            onPress={() => setProjecting(false)}
          />
        </div>
      </>
    );
  }
  return (
    <div class="page teacher">
      <div class="bar">
        <HomeButton />
        <h1>{t("teacher.title", { code })}</h1>
        <div class="row">
          <ReportButton stay={stay} />
          <Button
            label={t("teacher.poster")}
            icon="share"
            onPress={() => openDialog(Poster, { stay })}
          />
          <KeyButton stay={stay} />
          <PrivacyButton stay={stay} />
        </div>
        <LanguageButton />
        <Button
          label={t("tournament.more")}
          icon="dots"
          look="round"
          onPress={() => openDialog(More, { stay })}
        />
      </div>
      <CrowdedLink />
      {lesson && <RunningLesson stay={stay} showHere={() => setProjecting(true)} />}
      {!lesson && players.length > 0 && <NextLesson stay={stay} />}
      <ClassList stay={stay} />
    </div>
  );
}
