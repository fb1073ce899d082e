// The guest list in a dialog, for use during a game, when it is not on the screen.

import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { GoneButton, GuestList } from "./guest-list.jsx";

/** @typedef {{visit: import("../state/visit.js").Visit}} Props */

/** @param {Props} props */
const People = ({ visit }) => (
  <Dialog title={t("people.title")} look="steady">
    <GuestList visit={visit} />
    <GoneButton visit={visit} />
  </Dialog>
);

/** @param {Props} props */
export const PeopleButton = ({ visit }) => (
  <Button label={t("people.title")} icon="people" onPress={() => openDialog(People, { visit })} />
);
