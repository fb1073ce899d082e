// Changing your name and animal, leaving, and the ways to keep order.

import { useState } from "preact/hooks";

import { ownPerson, prefer } from "../device/preferences.js";
import { codeOf } from "../net/connection.js";
import { withFace } from "../protocol/people.js";
import { seatOf } from "../protocol/views.js";
import { closeDialogs, openDialog } from "../state/dialogs.js";
import { report, toast } from "../state/notices.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { CANCEL, Confirm, Dialog, useClose } from "../ui/dialog.jsx";
import { Toggle } from "../ui/fields.jsx";
import { AnimalGrid, NameField } from "../ui/person-form.jsx";
import { numeral, shownName, t } from "../words/t.js";
import { holdsFully, loadKeyIds } from "../state/key-ids.js";
import { showTheirLink } from "./links.jsx";
import {
  isOwner,
  mayPutOut,
  mayRemove,
  mayRename,
  mayTurnAway,
  mayUndoClaim,
  ownsOnServer,
  regularSeat,
} from "./rights.js";
import { leave, offerToBringBack, ownKeys, remove } from "./undo.js";

/** @import { Seat } from "../protocol/types.js" */
/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/**
 * Asks before someone is put out, and whether for good.
 * @param {{action: string, question: string, name: string, applies: boolean, mayBan: boolean, act: (ban: boolean) => unknown}} props
 */
function PutOut({ action, question, name, applies, mayBan, act }) {
  const [ban, setBan] = useState(false);
  const close = useClose();
  return (
    <Dialog title={action} applies={applies} next={CANCEL}>
      <p>
        <Sentence text={question} people={[{ name }]} />
      </p>
      {mayBan && (
        <Toggle
          label={t("people.keepOut")}
          description={t("people.keepOut.about")}
          value={ban}
          choose={setBan}
        />
      )}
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
  const sitter = personAt(visit, seat);
  const name = sitter?.name ?? "";
  return (
    <PutOut
      action={t("people.remove")}
      question={t("people.removeQuestion", { name })}
      name={name}
      applies={sitter !== undefined && mayRemove(visit, sitter)}
      mayBan={ownsOnServer(visit)}
      act={(ban) => remove(visit, seat, ban)}
    />
  );
}

/** @param {Props["visit"]} visit @param {number} seat */
async function leaveOnThisDevice(visit, seat) {
  await loadKeyIds();
  // The key that speaks for the seat goes last.
  for (const { id } of ownKeys(visit, seat).reverse()) {
    await visit.ask({ type: "drop_key", seat, key_id: id }, seat).catch((error) => {
      if (codeOf(error) !== "hung_up") throw error;
    });
  }
}

/** @param {Props & {seat: number}} props */
export function Leave({ visit, seat }) {
  const { room } = visit.view;
  const { name = "", keys = [] } = seatOf(room, seat) ?? {};
  const applies = visit.seats.includes(seat);
  const close = useClose();
  const ours = visit.seats.length === 1 ? visit.keys : ownKeys(visit, seat);
  if (keys.length < 2 || keys.length === ours.length) {
    const question =
      visit.seats.length > 1 ? t("people.removeQuestion", { name }) : t("settings.leaveQuestion");
    return (
      <Confirm action={t("settings.leave")} applies={applies} act={() => leave(visit, seat)}>
        <Sentence text={question} people={room.seats} />
      </Confirm>
    );
  }
  /** @param {typeof leave} how */
  const go = (how) => () => (closeDialogs(), how(visit, seat));
  return (
    <Dialog title={t("settings.leave")} applies={applies}>
      <p>
        <Sentence text={t("devices.leaveQuestion", { name })} people={room.seats} />
      </p>
      <Button
        label={t("devices.leaveHere")}
        icon="phone"
        look="primary"
        guarded
        onPress={go(leaveOnThisDevice)}
      />
      {holdsFully(visit, seat) && (
        <Button label={t("devices.leaveEverywhere")} icon="door" guarded onPress={go(leave)} />
      )}
      <Button label={t("common.cancel")} onPress={close} />
    </Dialog>
  );
}

/** @param {Props["visit"]} visit @param {number} seat */
const speakerFor = (visit, seat) =>
  holdsFully(visit, seat) && !isOwner(visit) ? seat : regularSeat(visit);

/** @param {Props & {seat: number}} props */
function UndoClaim({ visit, seat }) {
  const sitter = personAt(visit, seat);
  const name = sitter?.name ?? "";
  /** @param {boolean} ban */
  async function undo(ban) {
    // The dialog below would offer to remove the seat's owner, just where Undo was.
    closeDialogs();
    await visit.ask({ type: "undo_claim", seat, ban }, regularSeat(visit));
    if (ban) offerToBringBack(visit, name, t("devices.keptOut"));
  }
  return (
    <PutOut
      action={t("claims.undo")}
      question={t("claims.undoQuestion", { name })}
      name={name}
      applies={sitter !== undefined && mayUndoClaim(visit, sitter)}
      mayBan={isOwner(visit)}
      act={undo}
    />
  );
}

/** @param {Props & {seat: number, id: string}} props */
export function PutOutDevice({ visit, seat, id }) {
  const sitter = personAt(visit, seat);
  const key = sitter?.keys.find((each) => each.id === id);
  const name = sitter?.name ?? "";
  /** @param {boolean} ban */
  async function putOut(ban) {
    if (!ban) return visit.ask({ type: "drop_key", seat, key_id: id }, speakerFor(visit, seat));
    await visit.ask({ type: "undo_claim", seat, ban });
    offerToBringBack(visit, name, t("devices.keptOut"));
  }
  return (
    <PutOut
      action={t("devices.putOut")}
      question={t("devices.putOutQuestion", { name })}
      name={name}
      applies={Boolean(sitter && key && mayPutOut(visit, sitter, key))}
      // Only the last to be let in can be banned.
      mayBan={isOwner(visit) && Boolean(key?.trial) && key === sitter?.keys.at(-1)}
      act={putOut}
    />
  );
}

/** @param {Props & {sitter: Seat}} props */
function Devices({ visit, sitter }) {
  const { seat, keys } = sitter;
  if (!keys.some((key) => mayPutOut(visit, sitter, key))) return null;
  const ours = ownKeys(visit, seat).map(({ id }) => id);
  return (
    <ul class="guests one-a-row">
      {keys.map((key, index) => (
        <li key={key.id}>
          <span class="who">
            {ours.includes(key.id)
              ? t("settings.device")
              : t("devices.numbered", { number: numeral(index + 1) })}
          </span>
          {!ours.includes(key.id) && mayPutOut(visit, sitter, key) && (
            <Button
              label={t("devices.putOut")}
              guarded
              onPress={() => openDialog(PutOutDevice, { visit, seat, id: key.id })}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

/** @param {Props & {seat: number}} props */
function PassOn({ visit, seat }) {
  const { name = "" } = personAt(visit, seat) ?? {};
  return (
    <Confirm
      action={t("people.passOn")}
      applies={isOwner(visit) && name !== ""}
      act={() => visit.ask({ type: "make_owner", seat })}
    >
      <Sentence text={t("people.passOnQuestion", { name })} people={[{ name }]} />
    </Confirm>
  );
}

/** @param {Props & {face: string}} props */
export function TurnAway({ visit, face }) {
  const waiter = visit.view.room.queue.find((each) => each.face === face);
  const name = waiter?.name ?? "";
  /** @param {boolean} ban */
  async function turnAway(ban) {
    await visit.ask(
      { type: "unqueue", name, ban },
      waiter?.admitted ? undefined : regularSeat(visit),
    );
    if (ban) offerToBringBack(visit, name);
  }
  return (
    <PutOut
      action={t("people.remove")}
      question={t("people.removeWaiter", { name })}
      name={name}
      applies={waiter !== undefined && mayTurnAway(visit, waiter)}
      mayBan={isOwner(visit)}
      act={turnAway}
    />
  );
}

/** An animal changes at a tap, and a name when it is saved. @param {Props & {sitter: Seat}} props */
function Profile({ visit, sitter }) {
  const { seat } = sitter;
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  const close = useClose();
  const isOurs = visit.seats.includes(seat);
  const isOnlyOurs = isOurs && visit.seats.length === 1;
  /** @param {{name?: string, face?: string}} changes */
  const change = (changes) =>
    visit.ask({ type: "profile", seat, ...changes }, isOurs ? seat : undefined);

  /** @param {string} face */
  async function chooseAnimal(face) {
    await change({ face });
    if (isOnlyOurs) prefer(withFace(ownPerson(), face));
  }

  async function saveName() {
    if (typed !== undefined) await change({ name: typed });
    if (typed !== undefined && isOnlyOurs) prefer({ name: typed });
    close();
  }

  return (
    <>
      <form class="person-field">
        {visit.view.room.settings.given_names ? (
          <p class="aside">{t("people.namesAreGiven")}</p>
        ) : (
          <NameField
            label={isOnlyOurs ? t("common.yourName") : t("lobby.localName")}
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
function GivenNames({ visit }) {
  /** @param {boolean} given_names */
  async function choose(given_names) {
    await visit.ask({ type: "configure", settings: { given_names } });
    if (given_names) toast(t("people.namesNowGiven"), () => choose(false));
  }
  return (
    <Toggle
      label={t("options.given_names")}
      description={t("options.given_names.about")}
      value={visit.view.room.settings.given_names}
      choose={(on) => choose(on).catch(report)}
    />
  );
}

/** All that this device may do about one person. @param {Props & {seat: number}} props */
export function Sitter({ visit, seat }) {
  const sitter = personAt(visit, seat);
  const isOurs = visit.seats.includes(seat);
  const mayChange = sitter && mayRename(visit, sitter);
  const mayUndo = sitter && mayUndoClaim(visit, sitter);
  const isRemovable = sitter && !isOurs && mayRemove(visit, sitter);
  /** @param {string} label @param {import("../art/icons.js").IconName} icon @param {import("preact").ComponentType<Props & {seat: number}>} View */
  const item = (label, icon, View) => (
    <Button
      key={label}
      label={label}
      icon={icon}
      guarded
      onPress={() => openDialog(View, { visit, seat })}
    />
  );
  return (
    <Dialog
      title={shownName(sitter?.name ?? "")}
      look="steady"
      applies={Boolean(mayChange || mayUndo || isRemovable)}
    >
      {mayChange && <Profile visit={visit} sitter={sitter} />}
      <div class="row">
        {ownsOnServer(visit) && seat !== visit.view.room.owner && (
          <>
            <Button
              label={t("links.send")}
              icon="share"
              onPress={() => showTheirLink(visit, seat)}
            />
            {item(t("people.passOn"), "crown", PassOn)}
          </>
        )}
        {mayUndo && item(t("claims.undo"), "again", UndoClaim)}
        {isRemovable && item(t("people.remove"), "door", Remove)}
      </div>
      {sitter && <Devices visit={visit} sitter={sitter} />}
      {isOwner(visit) && !isOurs && <GivenNames visit={visit} />}
    </Dialog>
  );
}
