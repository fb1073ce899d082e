// A globe, and behind it each language under its own name, for someone who cannot read this one.

import languages from "built:languages";

import { prefer } from "../device/preferences.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { language, t } from "../words/t.js";
import { switchLanguage } from "./switch.js";

function LanguagePicker() {
  const close = useClose();
  /** @param {import("./switch.js").Language} picked */
  const pick = (picked) =>
    whenLoaded(switchLanguage(picked), () => {
      prefer({ language: picked.code });
      close();
    });
  return (
    <Dialog title={t("language.title")}>
      <ul class="languages" translate={false}>
        {languages.map((one) => (
          <li key={one.code} lang={one.code} aria-current={one.code === language()}>
            <Button
              label={one.name}
              look={one.code === language() ? "primary" : ""}
              onPress={() => pick(one)}
            />
          </li>
        ))}
      </ul>
      <p class="aside">{t("language.modelMade")}</p>
    </Dialog>
  );
}

export const LanguageButton = () => (
  <Button
    label={t("language.title")}
    icon="globe"
    look="round language"
    onPress={() => openDialog(LanguagePicker, {})}
  />
);
