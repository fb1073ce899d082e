// Links that open a seat. Each has a key of its own, so that it can be stopped by itself.

import { randomToken } from "../device/random.js";
import { LinkToScan } from "../invite/invitation.jsx";
import { keysFragment, roomQuery } from "../protocol/links.js";
import { randomPerson } from "../protocol/people.js";
import { seatOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { Sentence } from "../ui/art.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { PersonForm } from "../ui/person-form.jsx";
import { t } from "../words/t.js";
import { holdsFully, idsOf, loadKeyIds } from "../state/key-ids.js";
import { noteDevice } from "./new-devices.js";
import { mayAddPerson } from "./rights.js";

/** @import { Visit } from "../state/visit.js" */

/** A seat has few keys, so a second look at a link shows the same one. @type {string[]} */
const madeHere = [];

/** @param {Visit} visit @param {string} key */
function holderOf(visit, key) {
  const [id] = idsOf([key]);
  return visit.view.room.seats.find(({ keys }) => keys.some((each) => each.id === id));
}

/** @param {Visit} visit @param {number} seat */
async function keyFor(visit, seat) {
  await loadKeyIds();
  const earlier = madeHere.find((key) => holderOf(visit, key)?.seat === seat);
  if (earlier) return earlier;
  const key = randomToken();
  noteDevice(visit, seat, idsOf([key])[0]);
  await visit.ask({ type: "hand_back", seat, key }, holdsFully(visit, seat) ? seat : undefined);
  madeHere.push(key);
  return key;
}

/** @param {{visit: Visit, keys: string[]}} props */
const SeatLink = ({ visit, keys }) => (
  <LinkToScan tail={roomQuery(visit.view.room.code) + keysFragment(keys)} />
);

/** @param {{visit: Visit, keys: string[]}} props */
const OwnLink = ({ visit, keys }) => (
  <Dialog title={t("settings.handOver")} applies={visit.seats.length > 0}>
    <p>{t("settings.handOverHelp")}</p>
    <SeatLink visit={visit} keys={keys} />
  </Dialog>
);

/** For everyone who plays on this device. @param {Visit} visit */
export async function showOwnLink(visit) {
  const seats = visit.seats.filter((seat) => holdsFully(visit, seat));
  const keys = await Promise.all(seats.map((seat) => keyFor(visit, seat)));
  openDialog(OwnLink, { visit, keys });
}

/** @param {{visit: Visit, seatKey: string, typed: string}} props */
function TheirLink({ visit, seatKey, typed }) {
  const name = holderOf(visit, seatKey)?.name ?? typed;
  return (
    <Dialog title={t("links.send")}>
      <p>
        <Sentence text={t("links.about", { name })} people={[{ name }]} />
      </p>
      <SeatLink visit={visit} keys={[seatKey]} />
    </Dialog>
  );
}

/** @param {Visit} visit @param {number} seat */
export async function showTheirLink(visit, seat) {
  const typed = seatOf(visit.view.room, seat)?.name ?? "";
  openDialog(TheirLink, { visit, seatKey: await keyFor(visit, seat), typed });
}

/** @param {{visit: Visit}} props */
export function AddPerson({ visit }) {
  const close = useClose();
  /** @param {import("../protocol/people.js").Person} person */
  async function add(person) {
    const key = randomToken();
    await visit.ask({ type: "add_person", ...person, key });
    madeHere.push(key);
    close();
    openDialog(TheirLink, { visit, seatKey: key, typed: person.name });
  }
  return (
    <Dialog title={t("links.addPerson")} applies={mayAddPerson(visit)}>
      <PersonForm
        label={t("lobby.localName")}
        suggestion={randomPerson()}
        action={t("links.make")}
        submit={add}
      />
    </Dialog>
  );
}
