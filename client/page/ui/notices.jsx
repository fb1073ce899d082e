import { useEffect, useState } from "preact/hooks";

import { isOnline } from "../device/network.js";
import { notices, report } from "../state/notices.js";
import { currentVisit } from "../state/state.js";
import { t } from "../words/t.js";
import { Sentence } from "./art.jsx";
import { Button } from "./button.jsx";

// Longer than a restart takes.
const LOST_FOR_LONG_MS = 30_000;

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
export function HealthNotice({ health }) {
  const [isServerGone, setServerGone] = useState(false);
  const isSuspect = health === "lost" && isOnline.value;
  useEffect(() => {
    if (!isSuspect) return setServerGone(false);
    const timer = setTimeout(() => setServerGone(true), LOST_FOR_LONG_MS);
    return () => clearTimeout(timer);
  }, [isSuspect]);
  const advice = isSuspect && isServerGone ? ` ${t("offline.linkMayHaveChanged")}` : "";
  return (
    <p id="health" role="status">
      {health !== "ok" && <span key={health + advice}>{t(`health.${health}`) + advice}</span>}
    </p>
  );
}

export const Announcements = () => (
  <div class="unseen" role="log">
    {notices.announcements.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);
