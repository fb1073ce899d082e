// The tables where this device has a seat, by their people's faces and score.

import { useEffect } from "preact/hooks";

import {
  forgetRoom,
  isUnknown,
  listedRooms,
  rereadRooms,
  savedRoom,
} from "../device/saved-seats.js";
import { isLocalCode } from "../protocol/links.js";
import { openDialog } from "../state/dialogs.js";
import { openLink } from "../state/navigation.js";
import { restoreSeats } from "../state/seats-backup.js";
import { doorsWaitedAt, refreshTables, tablesInUpgrade, whoIsThere } from "../state/tables.js";
import { state } from "../state/state.js";
import { Name, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm } from "../ui/dialog.jsx";
import { ScoreLine } from "../ui/wins.jsx";
import { list, shownName, t } from "../words/t.js";

/** @import { SavedRoom } from "../device/saved-seats.js" */

// A larger table is known by its faces alone, or its names would fill the first page.
const MOST_NAMES = 3;

/** @param {{code: string}} props */
function Forget({ code }) {
  const names = savedRoom(code)?.names.map(String) ?? [];
  const question = isLocalCode(code) ? t("tables.forgetLocal") : t("tables.forgetQuestion");
  return (
    <Confirm action={t("tables.forget")} act={() => forgetRoom(code)}>
      <Name name={list(names.map(shownName))} />
      {question}
    </Confirm>
  );
}

/** @param {SavedRoom} room */
function newsAt(room) {
  const { code, phase, queued } = room;
  const names = whoIsThere.value[code]?.slice(0, MOST_NAMES - 1) ?? [];
  if (tablesInUpgrade.value.includes(code)) return t("entering.upgrading");
  if (isUnknown(room)) return t("tables.unknown");
  if (doorsWaitedAt.value[code]) return t("door.waiting");
  if (queued) return t("table.joiningNext");
  if (names.length) return t("tables.there", { names, count: names.length });
  return phase === "playing" ? t("tables.unfinished") : "";
}

/** @param {{room: SavedRoom}} props */
function SavedTable({ room }) {
  const { code, people = [] } = room;
  const names = room.names.map(String);
  const news = newsAt(room);
  return (
    <li>
      <Button
        look="saved-table"
        guarded
        onPress={() => openLink({ code, watch: false, keys: [] }, { tapped: true })}
      >
        <span class={people.length > MOST_NAMES ? "unseen" : undefined}>
          <Name name={list(names.map(shownName))} />
        </span>
        <ScoreLine people={people} />
        <small>
          <span translate={false}>{isLocalCode(code) ? t("offline.here") : code}</span>
          {news && <Sentence text={news} people={people} />}
        </small>
      </Button>
      <Button
        label={t("tables.forget")}
        icon="close"
        look="round"
        guarded
        onPress={() => openDialog(Forget, { code })}
      />
    </li>
  );
}

export function YourTables() {
  useEffect(() => {
    let refreshing = restoreSeats().then(refreshTables);
    const stop = () => void refreshing.then((stopAsking) => stopAsking());
    function refresh() {
      if (document.hidden) return;
      stop();
      rereadRooms();
      refreshing = restoreSeats().then(refreshTables);
    }
    document.addEventListener("visibilitychange", refresh);
    addEventListener("focus", refresh);
    return () => {
      document.removeEventListener("visibilitychange", refresh);
      removeEventListener("focus", refresh);
      stop();
    };
  }, [state.isServerLost.value]);
  const rooms = listedRooms();
  if (!rooms.length) return null;
  return (
    <section class="paper stack tables">
      <h2>{t("tables.title")}</h2>
      <ul class="stack">
        {rooms.map((room) => (
          <SavedTable key={room.code} room={room} />
        ))}
      </ul>
    </section>
  );
}
