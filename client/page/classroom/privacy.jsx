// What a school needs to know before it approves: what is stored, who sees it and for how long.

import { LinkToScan } from "../invite/invitation.jsx";
import { LanguageButton } from "../language/picker.jsx";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { Printable, PrintButton } from "../ui/printable.jsx";
import { t } from "../words/t.js";

/** @import { Stay } from "../tournament/stay.js" */

// The server's CLASS_DAYS. Whoever runs it can only lower that.
const MOST_DAYS = 400;
const TOPICS = ["stored", "seen", "kept", "devices"];

/** @param {{stay?: Stay}} props */
function Privacy({ stay }) {
  const days = stay?.view.keep_days ?? MOST_DAYS;
  return (
    <Dialog title={t("privacy.title")} look="steady" next=".dialog-body" tool={<LanguageButton />}>
      <Printable title={`${t("common.pageTitle")} · ${t("privacy.title")}`}>
        <p class="whole-link" translate={false}>
          {location.host}
        </p>
        {TOPICS.map((topic) => (
          <section>
            <h3>{t(`privacy.${topic}`)}</h3>
            <p>{t(`privacy.${topic}.about`, { days })}</p>
          </section>
        ))}
      </Printable>
      <PrintButton />
      <h3>{t("privacy.link")}</h3>
      <LinkToScan tail="?privacy" label={t("privacy.link")} />
    </Dialog>
  );
}

/** @param {Stay} [stay] */
export const openPrivacy = (stay) => openDialog(Privacy, { stay });

/** @param {{stay: Stay}} props */
export const PrivacyButton = ({ stay }) => (
  <Button label={t("privacy.title")} icon="shield" onPress={() => openPrivacy(stay)} />
);
