// Warns whoever runs a class or a tournament before the tunnel of `--share` turns children away.

import { useEffect } from "preact/hooks";

import { refreshInfo } from "../state/server.js";
import { state } from "../state/state.js";
import { t } from "../words/t.js";

const ASK_EVERY_MS = 10_000;

export function CrowdedLink() {
  const isCrowded = state.info.value?.tunnel_crowded;
  const hasTunnel = typeof isCrowded === "boolean";
  useEffect(() => {
    if (!hasTunnel) return;
    const timer = setInterval(refreshInfo, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [hasTunnel]);
  if (!isCrowded) return null;
  return (
    <p class="note" role="alert">
      {t("tournament.crowdedLink")}
    </p>
  );
}
