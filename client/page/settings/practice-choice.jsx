// Who is asked for the answer: nobody, whoever plays on this device, or the whole table.

import { prefer, preferences } from "../device/preferences.js";
import { Segments } from "../ui/fields.jsx";
import { t } from "../words/t.js";

/** @param {{forAll: boolean, chooseForAll?: (practice: boolean) => unknown}} props Only a host can `chooseForAll`. */
export function PracticeChoice({ forAll, chooseForAll }) {
  const offered = ["off", "device", ...(forAll || chooseForAll ? ["everyone"] : [])];

  /** @param {import("../protocol/types.js").Value} who */
  function choose(who) {
    prefer({ practice: who === "device" });
    if (forAll !== (who === "everyone")) chooseForAll?.(!forAll);
  }

  return (
    <Segments
      label={t("options.practice")}
      description={t("settings.practice.about")}
      choices={offered.map((who) => [who, t(`settings.practice.${who}`)])}
      value={forAll ? "everyone" : preferences.value.practice ? "device" : "off"}
      choose={choose}
      disabled={forAll && !chooseForAll}
    />
  );
}
