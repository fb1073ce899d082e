// The tables where this device has a seat.

import { useEffect } from "preact/hooks";

import { earlierCodes, listedRooms, rereadRooms } from "../device/saved-seats.js";
import { openLink } from "../state/navigation.js";
import { whenLoaded } from "../state/on-demand.js";
import { restoreSeats } from "../state/seats-backup.js";
import { refreshTables } from "../state/tables.js";
import { state } from "../state/state.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { SavedTable } from "./saved-table.jsx";

/** @param {string} code */
const forget = (code) =>
  whenLoaded(import("./earlier-tables.jsx"), ({ askToForget }) => askToForget(code));

const showEarlier = () =>
  whenLoaded(import("./earlier-tables.jsx"), ({ openEarlierTables }) => openEarlierTables());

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
  const earlier = earlierCodes().length;
  useEffect(() => {
    // Nobody asked for this, so if it does not arrive it waits for the next visit.
    if (earlier)
      import("../state/tidy-tables.js").then(
        ({ tidyTables }) => tidyTables(),
        () => {},
      );
  }, [earlier]);
  if (!rooms.length && !earlier) return null;
  return (
    <section class="paper stack tables">
      <h2>{t("tables.title")}</h2>
      <ul class="stack">
        {rooms.map((room) => (
          <SavedTable
            key={room.code}
            room={room}
            open={() => openLink({ code: room.code, watch: false, keys: [] }, { tapped: true })}
            forget={() => forget(room.code)}
          />
        ))}
      </ul>
      {earlier > 0 && <Button label={t("tables.earlier")} guarded onPress={showEarlier} />}
    </section>
  );
}
