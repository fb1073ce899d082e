// A child's way through a lesson: the four pictures, their own name, and then table after table.
// A child who cannot read gets it all from the pictures.

import { useState } from "preact/hooks";

import { useAwake } from "../device/wake-lock.js";
import { Entering } from "../home/interlude.jsx";
import { Mascot } from "../home/logo.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { praiseFor } from "../practice/praise.js";
import { sumOf, talliesOf } from "../practice/tallies.js";
import { openDialog } from "../state/dialogs.js";
import { Play } from "../table/play.jsx";
import { AreYou, YesOrNo } from "../tournament/are-you.jsx";
import { faceOfEntrant } from "../tournament/people.js";
import { Person } from "../tournament/person.jsx";
import { Avatar, Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { hasMessage, t } from "../words/t.js";
import { useAttendance } from "./attendance.js";
import { WordPad } from "./word.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { Entrant } from "../protocol/types.js" */
/** @import { Stay } from "../tournament/stay.js" */
/** @typedef {{stay: Stay, attendance: import("./attendance.js").Attending}} Props */

const MOST_STARS = 30;

/** @param {{look?: string, children: ComponentChildren}} props */
const Frame = ({ look = "", children }) => (
  <div class={`page lesson-child ${look}`}>
    <div class="bar">
      <HomeButton />
      <LanguageButton />
    </div>
    {children}
  </div>
);

/** @param {Pick<Props, "attendance">} props */
export function LessonNote({ attendance }) {
  const note = attendance.note.value;
  return (
    <div role="alert">
      {note && (
        <p class="lesson-note">
          <Icon name={note.endsWith("word") ? "again" : "hand"} />
          {hasMessage(`errors.${note}`) ? t(`errors.${note}`) : t(`lesson.note.${note}`)}
        </p>
      )}
    </div>
  );
}

/** @param {{answers: {right: number, asked: number}}} props */
const Praise = ({ answers }) =>
  answers.asked ? (
    <div class="lesson-praise">
      <p class="stars" aria-hidden="true">
        {Array.from({ length: Math.min(answers.right, MOST_STARS) }, () => (
          <Icon name="star" />
        ))}
      </p>
      <h2>{praiseFor(answers)}</h2>
      {answers.right > 0 && <p>{t("practice.tally", answers)}</p>}
    </div>
  ) : null;

/** @param {Props} props */
function NoLesson({ attendance }) {
  const answers = attendance.farewell.value;
  return (
    <Frame>
      <Mascot />
      <div class="paper stack" role="status">
        <h1>{answers ? t("lesson.over") : t("lesson.none")}</h1>
        {answers ? <Praise answers={answers} /> : <p>{t("lesson.none.about")}</p>}
      </div>
    </Frame>
  );
}

/** @param {Props} props */
const Pictures = ({ stay, attendance }) => (
  <Frame>
    <div class="paper stack">
      <h1>{t("lesson.copyPictures")}</h1>
      <LessonNote attendance={attendance} />
      <WordPad length={stay.view.word_length} submit={(word) => attendance.tryWord(word)} />
    </div>
  </Frame>
);

/** @param {Pick<Props, "attendance"> & {child: Entrant, ticket: string}} props */
const AtTheDoor = ({ attendance, child, ticket }) => (
  <Frame>
    <div class="lesson-self">
      <Person player={child} />
    </div>
    <div class="paper stack">
      <h1>{t("lesson.locked")}</h1>
      <p class="ticket" dir="ltr" translate={false}>
        {ticket.slice(0, 3)} {ticket.slice(3)}
      </p>
      <p>{t("lesson.locked.about")}</p>
      <Button
        label={t("lesson.notMe")}
        icon="close"
        guarded
        onPress={() => attendance.stopWaiting()}
      />
    </div>
  </Frame>
);

/** @param {Props & {child: Entrant}} props */
function StillYou({ stay, attendance, child }) {
  const close = useClose();
  return (
    <Dialog title={t("lesson.areYou", { name: child.name })} applies={stay.me?.id === child.id}>
      <div class="still-you">
        <Avatar face={faceOfEntrant(child)} />
        <YesOrNo onYes={close} onNo={() => attendance.givePlaceUp()} />
      </div>
    </Dialog>
  );
}

/** It stands where Home would, so that no one tap takes a child away. @param {Props & {child: Entrant}} props */
const OwnFace = (props) => (
  <Button
    label={t("lesson.notMe")}
    look="round own-face"
    onPress={() => openDialog(StillYou, props)}
  >
    <Avatar face={faceOfEntrant(props.child)} />
  </Button>
);

/** @param {Props} props */
function Names({ stay, attendance }) {
  const [chosenId, choose] = useState(/** @type {number | null} */ (null));
  const { players } = stay.view;
  const chosen = players.find(({ id }) => id === chosenId);
  if (chosen) {
    const take = () => attendance.takePlace(chosen.id).finally(() => choose(null));
    return <AreYou player={chosen} onYes={take} onNo={() => choose(null)} />;
  }
  return (
    <Frame look="choosing">
      <h1>{players.length ? t("lesson.tapName") : t("lesson.noNames")}</h1>
      <LessonNote attendance={attendance} />
      <ul class="class-names">
        {players.map((player) => (
          <li key={player.id} class={player.connected ? "taken" : ""}>
            <Button onPress={() => choose(player.id)}>
              <Person player={player} />
              {player.connected && <Icon name="check" />}
            </Button>
          </li>
        ))}
      </ul>
    </Frame>
  );
}

/** @param {Props & {child: Entrant}} props */
function BetweenGames(props) {
  const answers = sumOf(talliesOf({ tournament: props.stay.view.code }));
  return (
    <div class="page lesson-child">
      <div class="bar">
        <OwnFace {...props} />
      </div>
      <div class="lesson-self">
        <Person player={props.child} />
      </div>
      {answers.asked > 0 && (
        <div class="paper">
          <Praise answers={answers} />
        </div>
      )}
      <div class="coming" role="status">
        <span class="waiting-cards" aria-hidden="true">
          <span class="card back" />
          <span class="card back" />
          <span class="card back" />
        </span>
        <p>{t("lesson.finding")}</p>
      </div>
    </div>
  );
}

/** @param {{stay: Stay, word?: string}} props */
export function ChildScreen({ stay, word }) {
  const attendance = useAttendance(stay, word);
  const { view, me, table } = stay;
  const props = { stay, attendance };
  const waiting = attendance.waiting.value;
  // A tablet that sleeps while it waits would keep a partner waiting too.
  useAwake(Boolean(me ?? waiting));
  if (attendance.isMoving.value) return <Entering visit={stay} />;
  if (view.phase !== "playing") return <NoLesson {...props} />;
  if (!view.lesson) return <Pictures {...props} />;
  const awaited = view.players.find(({ id }) => id === waiting?.player);
  if (!me && waiting && awaited)
    return <AtTheDoor {...props} child={awaited} ticket={waiting.ticket} />;
  if (!me) return <Names {...props} />;
  if (!attendance.isConfirmed.value) {
    const onYes = () => attendance.keepPlace();
    return <AreYou player={me} onYes={onYes} onNo={() => attendance.givePlaceUp()} />;
  }
  if (!table?.visit.isAtTable) return <BetweenGames {...props} child={me} />;
  const corner = <OwnFace {...props} child={me} />;
  return <Play key={table.visit.view.room.code} screen={table} corner={corner} />;
}
