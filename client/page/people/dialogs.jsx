// Changing your name and animal, and the host's ways to keep order.

import { useState } from "preact/hooks";

import { ownPerson, prefer } from "../device/preferences.js";
import { withFace } from "../protocol/people.js";
import { mayUndoClaim, seatOf } from "../protocol/views.js";
import { closeDialogs, openDialog } from "../state/dialogs.js";
import { report } from "../state/notices.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog, useClose } from "../ui/dialog.jsx";
import { Toggle } from "../ui/fields.jsx";
import { AnimalGrid, NameField } from "../ui/person-form.jsx";
import { shownName, t } from "../words/t.js";

/** @import { Seat } from "../protocol/types.js" */
/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/**
 * Asks before someone is put out, and whether for good.
 * @param {{action: string, question: string, name: string, applies: boolean, act: (ban: boolean) => unknown}} props
 */
function PutOut({ action, question, name, applies, act }) {
  const [ban, setBan] = useState(false);
  const close = useClose();
  return (
    <Dialog title={action} applies={applies}>
      <p>
        <Sentence text={question} people={[{ name }]} />
      </p>
      <Toggle
        label={t("people.keepOut")}
        description={t("people.keepOut.about")}
        value={ban}
        choose={setBan}
      />
      <div class="row">
        <Button label={t("common.cancel")} onPress={close} />
        <Button label={action} look="primary" onPress={() => (close(), act(ban))} />
      </div>
    </Dialog>
  );
}

/** Undefined once they have gone. @param {Props["visit"]} visit @param {number} seat */
function personAt(visit, seat) {
  const sitter = seatOf(visit.view.room, seat);
  return sitter?.walter ? undefined : sitter;
}

/** @param {Props & {seat: number}} props */
export function Remove({ visit, seat }) {
  const { name = "" } = personAt(visit, seat) ?? {};
  const isPlaying = visit.view.room.phase === "playing";
  return (
    <PutOut
      action={t("people.remove")}
      question={t(isPlaying ? "people.removeInGame" : "people.removeQuestion", { name })}
      name={name}
      applies={visit.isHost && name !== ""}
      act={(ban) => visit.ask({ type: "remove", seat, ban })}
    />
  );
}

/** One of those who share this device. @param {Props & {seat: number}} props */
export function RemoveOurs({ visit, seat }) {
  const { name = "" } = personAt(visit, seat) ?? {};
  return (
    <Confirm
      action={t("people.remove")}
      applies={visit.seats.includes(seat)}
      act={() => visit.leave(seat)}
    >
      <Sentence text={t("people.removeQuestion", { name })} people={[{ name }]} />
    </Confirm>
  );
}

/** @param {Props & {seat: number}} props */
function UndoClaim({ visit, seat }) {
  const { name = "", claimed = false } = personAt(visit, seat) ?? {};
  /** @param {boolean} ban */
  function undo(ban) {
    // The dialog below would offer to remove the seat's owner, just where Undo was.
    closeDialogs();
    return visit.ask({ type: "undo_claim", seat, ban });
  }
  return (
    <PutOut
      action={t("claims.undo")}
      question={t("claims.undoQuestion", { name })}
      name={name}
      applies={claimed}
      act={undo}
    />
  );
}

/** @param {Props & {face: string}} props */
export function TurnAway({ visit, face }) {
  const { name = "" } = visit.view.room.queue.find((waiter) => waiter.face === face) ?? {};
  return (
    <PutOut
      action={t("people.remove")}
      question={t("people.removeWaiter", { name })}
      name={name}
      applies={visit.isHost && name !== ""}
      act={(ban) => visit.ask({ type: "unqueue", name, ban })}
    />
  );
}

/** An animal changes at a tap, and a name when it is saved. @param {Props & {sitter: Seat}} props */
function Profile({ visit, sitter }) {
  const { seat } = sitter;
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  const close = useClose();
  const isOurs = visit.seats.includes(seat);
  const isOwner = isOurs && visit.seats.length === 1;
  /** @param {{name?: string, face?: string}} changes */
  const change = (changes) =>
    visit.ask({ type: "profile", seat, ...changes }, isOurs ? seat : undefined);

  /** @param {string} face */
  async function chooseAnimal(face) {
    await change({ face });
    if (isOwner) prefer(withFace(ownPerson(), face));
  }

  async function saveName() {
    if (typed !== undefined) await change({ name: typed });
    if (typed !== undefined && isOwner) prefer({ name: typed });
    close();
  }

  return (
    <>
      <form class="person-field">
        {visit.view.room.settings.given_names ? (
          <p class="aside">{t("people.namesAreGiven")}</p>
        ) : (
          <NameField
            label={isOwner ? t("common.yourName") : t("lobby.localName")}
            name={typed ?? sitter.name}
            onName={setTyped}
          />
        )}
        <Button type="submit" label={t("people.done")} look="primary" onPress={saveName} />
      </form>
      <AnimalGrid chosen={sitter.face} choose={chooseAnimal} />
    </>
  );
}

/** @param {Props} props */
const GivenNames = ({ visit }) => (
  <Toggle
    label={t("options.given_names")}
    description={t("options.given_names.about")}
    value={visit.view.room.settings.given_names}
    choose={(given_names) =>
      visit.ask({ type: "configure", settings: { given_names } }).catch(report)
    }
  />
);

/** All that this device may do about one person. @param {Props & {seat: number}} props */
export function Sitter({ visit, seat }) {
  const sitter = personAt(visit, seat);
  const isOurs = visit.seats.includes(seat);
  const mayUndo = mayUndoClaim(visit.view.room, seat, visit.seats);
  const mayChange = isOurs || visit.isHost;
  return (
    <Dialog
      title={shownName(sitter?.name ?? "")}
      look="steady"
      applies={Boolean(sitter) && (mayChange || mayUndo)}
    >
      {sitter && mayChange && <Profile visit={visit} sitter={sitter} />}
      <div class="row">
        {mayUndo && (
          <Button
            label={t("claims.undo")}
            icon="again"
            guarded
            onPress={() => openDialog(UndoClaim, { visit, seat })}
          />
        )}
        {visit.isHost && !isOurs && (
          <Button
            label={t("people.remove")}
            icon="door"
            guarded
            onPress={() => openDialog(Remove, { visit, seat })}
          />
        )}
      </div>
      {visit.isHost && !isOurs && <GivenNames visit={visit} />}
    </Dialog>
  );
}
