import { notices, report } from "../state/notices.js";
import { currentVisit } from "../state/state.js";
import { t } from "../words/t.js";
import { Sentence } from "./art.jsx";
import { Button } from "./button.jsx";

export function Toast() {
  const toast = notices.toast.value;
  function undo() {
    notices.toast.value = null;
    Promise.resolve(toast?.undo?.()).catch(report);
  }
  return (
    toast && (
      <p key={toast.id} class="toast" role="alert">
        <Sentence text={toast.text} people={currentVisit()?.view.room.seats ?? []} />
        {toast.undo && <Button label={t("common.undo")} guarded onPress={undo} />}
      </p>
    )
  );
}

/** @param {{health: import("../net/session.js").Health}} props */
export const HealthNotice = ({ health }) => (
  <p id="health" role="status">
    {health !== "ok" && <span key={health}>{t(`health.${health}`)}</span>}
  </p>
);

export const Announcements = () => (
  <div class="unseen" role="log">
    {notices.announcements.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);
