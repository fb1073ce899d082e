import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

const open = () => whenLoaded(import("./settings.jsx"), ({ Settings }) => openDialog(Settings, {}));

/** @param {{label?: string, look?: string}} props */
export const SettingsButton = ({ label = t("settings.title"), look = "round" }) => (
  <Button label={label} icon="sliders" look={look} onPress={open} />
);
