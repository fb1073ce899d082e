// Says that the browser is not saving, and saves what is owed as soon as it can.

import { useEffect, useState } from "preact/hooks";

import { earlierCodes } from "../device/saved-seats.js";
import { keepInTab, load, store, unsaved } from "../device/storage.js";
import { toast } from "../state/notices.js";
import { whenLoaded } from "../state/on-demand.js";
import { state } from "../state/state.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

const RETRY_MS = 2000;

/** @param {boolean} isFailing */
function useRetries(isFailing) {
  useEffect(() => {
    // An earlier step of the history must not bring back, at a reload, what has since been saved.
    addEventListener("popstate", keepInTab);
    return () => removeEventListener("popstate", keepInTab);
  }, []);
  useEffect(() => {
    if (!isFailing) return toast(t("storage.saved"));
    const retry = () => unsaved.names.forEach((name) => store(name, load(name)));
    const timer = setInterval(retry, RETRY_MS);
    return () => clearInterval(timer);
  }, [isFailing]);
}

function isSwitchedOff() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

const makeRoom = () =>
  whenLoaded(import("../home/earlier-tables.jsx"), ({ openEarlierTables }) => openEarlierTables());

/** It is drawn from the first refusal on. @param {{isFailing: boolean}} props */
export function StorageNotice({ isFailing }) {
  const isHome = state.screen.value.name === "home";
  const [isPutAway, setPutAway] = useState(false);
  useRetries(isFailing);
  // It may be put away for a game, and comes back with the first page.
  useEffect(() => void ((isHome || !isFailing) && setPutAway(false)), [isHome, isFailing]);
  if (!isFailing || isPutAway) return null;
  return (
    <div class="note storage-notice" role="alert">
      <p>{isSwitchedOff() ? t("storage.off") : t("storage.full")}</p>
      <div class="row">
        {earlierCodes().length > 0 && <Button label={t("tables.earlier")} onPress={makeRoom} />}
        <Button label={t("storage.understood")} onPress={() => setPutAway(true)} />
      </div>
    </div>
  );
}
