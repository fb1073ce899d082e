// What the teacher can do when a place is in the wrong hands: free it, lock the lesson, and let
// one device in.

import { useLayoutEffect, useState } from "preact/hooks";

import { closeDialogs, openDialog } from "../state/dialogs.js";
import { Lock } from "../tournament/lock.jsx";
import { PlayerList } from "../tournament/player-list.jsx";
import { playersOf } from "../tournament/questions.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { CANCEL, Dialog, useClose } from "../ui/dialog.jsx";
import { Toggle } from "../ui/fields.jsx";
import { t } from "../words/t.js";

/** @typedef {{stay: import("../tournament/stay.js").Stay}} Props */

const TICKET_DIGITS = 6;
const MOST_NAMED = 8;
// The zeros of the keyboards that the page's languages have.
const ZEROS = [..."0٠۰०０"].map((zero) => zero.charCodeAt(0));

/** @param {string} typed */
const digitsIn = (typed) =>
  [...typed]
    .flatMap((each) => ZEROS.map((zero) => each.charCodeAt(0) - zero))
    .filter((digit) => digit >= 0 && digit <= 9)
    .join("");

/** @param {Props} props */
const LessonLock = ({ stay }) => (
  <Lock stay={stay} label={t("teacher.lock")} description={t("teacher.lock.about")} />
);

/** @param {Props & {ids: number[]}} props */
export function FreePlaces({ stay, ids }) {
  const people = playersOf(stay.view, ids).filter(({ held }) => held);
  const [discard, setDiscard] = useState(false);
  const players = people.map(({ id }) => id);
  const names = people.map(({ name }) => name);
  const count = people.length;
  const action = ids.length > 1 ? t("teacher.free.several", { count }) : t("teacher.free");
  const free = () => stay.ask({ type: "free_place", players, discard }).then(closeDialogs);
  return (
    <Dialog title={action} applies={count > 0} next={CANCEL}>
      <p>
        {count > MOST_NAMED ? (
          t("teacher.free.aboutMany", { count })
        ) : (
          <Sentence text={t("teacher.free.about", { names })} people={people} />
        )}
      </p>
      <Toggle
        label={t("teacher.free.discard")}
        description={t("teacher.free.discard.about")}
        value={discard}
        choose={setDiscard}
      />
      <LessonLock stay={stay} />
      <div class="row">
        <Button label={t("common.cancel")} onPress={useClose()} />
        <Button label={action} look="primary" onPress={free} />
      </div>
    </Dialog>
  );
}

/** The number opens the place only for the device that shows it, so this may be on the wall.
 * @param {Props & {id: number}} props */
export function LetIn({ stay, id }) {
  const child = playersOf(stay.view, [id]).at(0);
  const name = child?.name ?? "";
  const [typed, setTyped] = useState("");
  const [sent, setSent] = useState("");
  const ticket = digitsIn(typed);
  const close = useClose();
  useLayoutEffect(() => void (child?.connected && close()), [child?.connected]);
  async function send() {
    await stay.ask({ type: "let_in", player: id, ticket });
    setSent(ticket);
  }
  return (
    <Dialog title={t("teacher.letIn")} look="steady" applies={Boolean(child && stay.view.lesson)}>
      <form class="stack">
        <label class="field">
          <span>
            <Sentence text={t("teacher.letIn.number", { name })} people={[{ name }]} />
          </span>
          <input
            class="ticket"
            inputMode="numeric"
            dir="ltr"
            autocomplete="off"
            autofocus
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <Button
          type="submit"
          label={t("teacher.letIn")}
          look="primary"
          disabled={ticket.length !== TICKET_DIGITS}
          onPress={send}
        />
        <p role="status">
          {typed && ticket.length !== TICKET_DIGITS && t("teacher.letIn.digits")}
          {sent && sent === ticket && t("teacher.letIn.waiting")}
        </p>
      </form>
    </Dialog>
  );
}

/** @param {Props} props */
export function Places({ stay }) {
  const { lesson, players, settings } = stay.view;
  const ids = players.map(({ id }) => id);
  const outside = players.filter(({ connected }) => !connected);
  return (
    <Dialog title={t("teacher.places")} look="steady" applies={Boolean(lesson)}>
      <LessonLock stay={stay} />
      <Button
        label={t("teacher.free.all")}
        icon="phone"
        disabled={!players.some(({ held }) => held)}
        onPress={() => openDialog(FreePlaces, { stay, ids })}
      />
      {settings.locked && outside.length > 0 && (
        <>
          <h3>{t("teacher.letIn.whom")}</h3>
          <PlayerList players={outside} choose={(id) => openDialog(LetIn, { stay, id })} />
        </>
      )}
    </Dialog>
  );
}
