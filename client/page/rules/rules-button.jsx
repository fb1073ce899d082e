import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

const open = () =>
  whenLoaded(import("./how-to-play.jsx"), ({ HowToPlay }) => openDialog(HowToPlay, {}));

/** @param {{look?: string}} props */
export const RulesButton = ({ look = "round" }) => (
  <Button label={t("book.title")} icon="question" look={look} onPress={open} />
);
