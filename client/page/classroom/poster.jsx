// The one code that a class keeps, for the classroom wall.

import { Invitation } from "../invite/invitation.jsx";
import { tournamentQuery } from "../protocol/links.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export const Poster = ({ stay: { view } }) => (
  <Dialog title={t("teacher.poster")} look="class-poster">
    <h3>{t("common.pageTitle")}</h3>
    <Invitation code={view.code} query={tournamentQuery(view.code)} label={t("tournament.code")} />
    <p>{t("teacher.poster.steps")}</p>
    <Button label={t("teacher.poster.print")} look="primary" onPress={() => window.print()} />
  </Dialog>
);
