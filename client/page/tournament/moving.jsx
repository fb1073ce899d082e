// Taking a tournament, or a place in one, to another screen.

import { useState } from "preact/hooks";

import { LinkToScan } from "../invite/invitation.jsx";
import { keysFragment, roomQuery, tournamentQuery } from "../protocol/links.js";
import { openDialog } from "../state/dialogs.js";
import { ownPage } from "../state/server.js";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { passOn } from "./sharing.jsx";

/** @typedef {{stay: import("./stay.js").Stay}} Props */

/** @param {{code: string, secret?: string}} props */
export const KeyLink = ({ code, secret = "" }) => (
  <LinkToScan tail={tournamentQuery(code) + keysFragment([secret])} />
);

/** This may be on the wall, so the link waits for a second tap. @param {Props} props */
export function MoveOrganiser({ stay }) {
  const [isShown, setShown] = useState(false);
  return (
    <Dialog title={t("settings.handOver")} look="steady">
      <p>{t("tournament.move.about")}</p>
      {isShown ? (
        <KeyLink code={stay.view.code} secret={stay.key} />
      ) : (
        <Button label={t("tournament.showLink")} icon="eye" onPress={() => setShown(true)} />
      )}
    </Dialog>
  );
}

/** @param {Props} props */
export function SecondScreen({ stay }) {
  const query = roomQuery(stay.view.code, true);
  return (
    <Dialog title={t("tournament.secondScreen")}>
      <p>{t("tournament.secondScreen.about")}</p>
      <a class="button" href={ownPage() + query} target="_blank">
        {t("tournament.secondScreen.open")}
      </a>
      <LinkToScan tail={query} />
    </Dialog>
  );
}

/** @param {Props} props */
const Leave = ({ stay }) => (
  <Confirm action={t("tournament.leave")} act={() => stay.ask({ type: "leave" })}>
    {t("tournament.leave.question")}
  </Confirm>
);

/** Given names mean a class, where three blind taps must not cost a child their place.
 * @param {Props} props */
export const OwnPlace = ({ stay }) => (
  <Dialog title={t("tournament.ownPlace")}>
    <Button label={t("tournament.passOn")} icon="people" onPress={() => passOn(stay)} />
    <h3>{t("settings.handOver")}</h3>
    <p>{t("settings.handOverHelp")}</p>
    <KeyLink code={stay.view.code} secret={stay.key} />
    {!stay.view.settings.given_names && (
      <Button
        label={t("tournament.leave")}
        icon="door"
        onPress={() => openDialog(Leave, { stay })}
      />
    )}
  </Dialog>
);
