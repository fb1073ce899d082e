import { notices } from "../state/notices.js";
import { currentVisit } from "../state/state.js";
import { t } from "../words/t.js";
import { Sentence } from "./art.jsx";

export function Toast() {
  const toast = notices.toast.value;
  return (
    toast && (
      <p key={toast.id} class="toast" role="alert">
        <Sentence text={toast.text} people={currentVisit()?.view.room.seats ?? []} />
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
