// The ways into a class or a tournament that its organiser has: her devices and her printed sheets.

import { openDialog } from "../state/dialogs.js";
import { keysFragment, tournamentQuery } from "../protocol/links.js";
import { idsOf } from "../state/key-ids.js";
import { ownPage, sharedPage } from "../state/server.js";
import { state } from "../state/state.js";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { Printable, PrintButton } from "../ui/printable.jsx";
import { t } from "../words/t.js";
import { KeyLink } from "./moving.jsx";
import { addKey, isKeyBorrowed, opens, signOut } from "./own-key.js";

/** @import { Stay } from "./stay.js" */
/** @typedef {{stay: Stay}} Props */

/** There may be only eight keys, so a second look at the sheet makes no new one.
 * @type {WeakMap<Stay, string>} */
const sheetKeys = new WeakMap();

/** Enough of a key's id to match a sheet or a device with its line in the list. @param {string} id */
const markOf = (id = "") => id.slice(0, 4).toUpperCase();

/** @param {Props & {secret: string}} props */
function KeySheet({ stay, secret }) {
  const { code } = stay.view;
  const page = (state.info.value && sharedPage(state.info.value)) ?? ownPage();
  const title = t("keys.sheet");
  return (
    <Dialog title={title} look="steady">
      <PrintButton />
      <Printable title={title}>
        <h3 translate={false}>
          {code} · {t("keys.other", { mark: markOf(idsOf([secret])[0]) })}
        </h3>
        <p>{t("keys.sheet.about")}</p>
        <KeyLink code={code} secret={secret} />
        <p class="whole-link" dir="ltr" translate={false}>
          {page + tournamentQuery(code) + keysFragment([secret])}
        </p>
      </Printable>
    </Dialog>
  );
}

/** @param {Props} props */
function SheetButton({ stay }) {
  async function open() {
    const made = sheetKeys.get(stay);
    const secret = made && opens(stay, made) ? made : await addKey(stay);
    sheetKeys.set(stay, secret);
    openDialog(KeySheet, { stay, secret });
  }
  return <Button label={t("keys.sheet")} icon="lock" look="primary" onPress={open} />;
}

/** @param {Props} props */
function SignOutHere({ stay }) {
  const count = stay.view.keys.length - (isKeyBorrowed(stay) ? 0 : 1);
  return count ? (
    <Confirm action={t("keys.signOutHere")} act={() => signOut(stay)}>
      {t("keys.signOutHere.question", { count })}
    </Confirm>
  ) : (
    <Dialog title={t("keys.signOutHere")}>
      <p>{t("keys.last")}</p>
    </Dialog>
  );
}

/** @param {Props & {id: string}} props */
const SignOutOther = ({ stay, id }) => (
  <Confirm
    action={t("keys.signOut")}
    applies={stay.view.keys.some((key) => key.id === id)}
    act={() => stay.ask({ type: "drop_organiser", key_id: id })}
  >
    {t("keys.signOut.question", { mark: markOf(id) })}
  </Confirm>
);

/** This may be on the wall, so no key is shown until another tap. @param {Props} props */
export function OrganiserKeys({ stay }) {
  const [own] = idsOf([stay.key ?? ""]);
  const others = own ? stay.view.keys.filter(({ id }) => id !== own) : [];
  return (
    <Dialog title={t("keys.title")} look="steady">
      <p>{t("keys.about")}</p>
      <SheetButton stay={stay} />
      <h3>{t("keys.here", { mark: markOf(own) })}</h3>
      <Button
        label={t("keys.signOutHere")}
        icon="door"
        onPress={() => openDialog(SignOutHere, { stay })}
      />
      {others.map(({ id }) => (
        <div key={id} class="other-key" role="group" aria-label={markOf(id)}>
          <span>{t("keys.other", { mark: markOf(id) })}</span>
          <Button
            label={t("keys.signOut")}
            guarded
            onPress={() => openDialog(SignOutOther, { stay, id })}
          />
        </div>
      ))}
    </Dialog>
  );
}
