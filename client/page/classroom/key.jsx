import { openDialog } from "../state/dialogs.js";
import { OrganiserKeys } from "../tournament/keys.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const KeyButton = ({ stay }) => (
  <Button label={t("keys.title")} icon="lock" onPress={() => openDialog(OrganiserKeys, { stay })} />
);
