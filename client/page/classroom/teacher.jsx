// The teacher's own screen.

import { saltFor } from "../fairness/salts.js";
import { Button } from "../ui/button.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { t } from "../words/t.js";
import { KeyButton } from "./key.jsx";
import { PrivacyButton } from "./privacy.jsx";
import { ReportButton } from "./report.jsx";

/** @param {{stay: import("../tournament/stay.js").Stay}} props */
export function TeacherScreen({ stay }) {
  const { code, commitment, lesson } = stay.view;
  const start = () => stay.ask({ type: "start_lesson", minutes: 15, salt: saltFor(commitment) });
  return (
    <div class="page teacher">
      <div class="bar">
        <HomeButton />
        <h1>{code}</h1>
        <ReportButton stay={stay} />
        <KeyButton stay={stay} />
        <PrivacyButton stay={stay} />
      </div>
      {lesson ? (
        <Button label={t("teacher.end")} onPress={() => stay.ask({ type: "end_lesson" })} />
      ) : (
        <Button label={t("teacher.start")} look="primary" onPress={start} />
      )}
    </div>
  );
}
