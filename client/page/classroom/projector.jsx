// What the whole class sees: the way into the lesson, and what they have got right together.

import { useEffect, useState } from "preact/hooks";

import { savedTournament } from "../device/saved-tournaments.js";
import { useAwake } from "../device/wake-lock.js";
import { Entering } from "../home/interlude.jsx";
import { Mascot } from "../home/logo.jsx";
import { Invitation } from "../invite/invitation.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { codeOf } from "../net/connection.js";
import { tournamentQuery, wordField } from "../protocol/links.js";
import { report } from "../state/notices.js";
import { faceOfEntrant } from "../tournament/people.js";
import { Avatar, Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { useFitToScreen } from "../ui/fit-to-screen.js";
import { numeral, t } from "../words/t.js";
import { useAttendance } from "./attendance.js";
import { LessonNote } from "./child.jsx";
import { WordPad, WordPictures } from "./word.jsx";

/** @typedef {{stay: import("../tournament/stay.js").Stay}} Props */

const TICK_MS = 1000;
const STARS_IN_A_ROW = 10;
const MOST_FACES = 40;

/** In whole minutes, since seconds that tick away would hurry a child. @param {Props} props */
function TimeLeft({ stay }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const count = Math.max(1, Math.ceil((stay.lessonEndsAtMs - performance.now()) / 60_000));
  return (
    <p class="lesson-time" role="timer">
      <Icon name="clock" />
      {t("lesson.timeLeft", { count })}
    </p>
  );
}

/** A row of stars fills, and begins again at every ten. @param {{right: number}} props */
function Together({ right }) {
  const lit = right && ((right - 1) % STARS_IN_A_ROW) + 1;
  return (
    <div class="together">
      <b key={right}>{numeral(right)}</b>
      <h2>{t("lesson.together")}</h2>
      <p class="star-row" aria-hidden="true">
        {Array.from({ length: STARS_IN_A_ROW }, (_, index) => (
          <span class={index < lit ? "lit" : ""}>
            <Icon name="star" />
          </span>
        ))}
      </p>
    </div>
  );
}

/** @param {Props & {word: string, right: number}} props */
function LessonOn({ stay, word, right }) {
  const { code, players } = stay.view;
  const here = players.filter(({ connected }) => connected).slice(0, MOST_FACES);
  return (
    <div class="lesson-on">
      <div class="paper lesson-way-in">
        <h1>{t("lesson.scanOrCopy")}</h1>
        <WordPictures faces={word.split("-")} />
        <Invitation
          code={code}
          query={tournamentQuery(code) + wordField(word)}
          label={t("lesson.code")}
        />
      </div>
      <div class="lesson-so-far">
        <TimeLeft stay={stay} />
        <Together right={right} />
        <p class="lesson-faces" aria-hidden="true">
          {here.map((player) => (
            <Avatar key={player.id} face={faceOfEntrant(player)} />
          ))}
        </p>
      </div>
    </div>
  );
}

/** @param {Props & {onClose?: () => void, children?: import("preact").ComponentChildren}} props
 * The children stand in for a lesson whose word this screen has not been given. */
export function ClassProjector({ stay, onClose, children }) {
  const { view, overview } = stay;
  const isOn = view.phase === "playing";
  const right = overview?.round === view.round ? (overview.right ?? 0) : 0;
  const root = useFitToScreen(true);
  useAwake(isOn);
  return (
    <div ref={root} class="page class-projector">
      {onClose ? (
        <Button label={t("common.close")} icon="close" look="round" onPress={onClose} />
      ) : (
        <LanguageButton />
      )}
      {view.lesson && <LessonOn stay={stay} word={view.lesson.word} right={right} />}
      {isOn && !view.lesson && children}
      {!isOn && (
        <div class="lesson-so-far">
          <Mascot />
          <h1>{right ? t("lesson.over") : t("lesson.none")}</h1>
          {right > 0 && <Together right={right} />}
        </div>
      )}
    </div>
  );
}

/**
 * The projector by its own link. Each lesson has a new word, which it has to be given, unless it is
 * a window of the teacher's own browser.
 * @param {Props & {word?: string}} props
 */
export function SecondScreen({ stay, word }) {
  const attendance = useAttendance(stay, word);
  const isMoving = attendance.isMoving.value;
  const tournament = stay.view.code;
  useEffect(() => {
    const key = savedTournament(tournament)?.organiserKey;
    if (!key || isMoving || stay.isOrganiser) return;
    stay
      .enter({ type: "resume_tournament", tournament, key })
      .catch((error) => codeOf(error) === "seat_gone" || report(error));
  }, [isMoving]);
  if (isMoving) return <Entering visit={stay} />;
  return (
    <ClassProjector stay={stay}>
      <div class="paper stack lesson-locked">
        <h1>{t("lesson.projectorPictures")}</h1>
        <LessonNote attendance={attendance} />
        <WordPad length={stay.view.word_length} submit={(tapped) => attendance.tryWord(tapped)} />
      </div>
    </ClassProjector>
  );
}
