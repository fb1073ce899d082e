import { useMemo, useRef } from "preact/hooks";

import { Farewell } from "../home/farewell.jsx";
import { Home } from "../home/home.jsx";
import { Entering } from "../home/interlude.jsx";
import { currentVisit, state } from "../state/state.js";
import { Play } from "../table/play.jsx";
import { Dialogs } from "../ui/dialog.jsx";
import { Announcements, HealthNotice, Toast } from "../ui/notices.jsx";
import { TapShield } from "../ui/tap-guard.jsx";
import { LateStorageNotice, Lobby, Tournament } from "./late-screens.jsx";

/** Whether others are in the middle of a game with this device.
 * @param {import("../state/state.js").Screen} screen */
function isMissedAt(screen) {
  if (screen.name !== "room" || !screen.visit.seats.length) return false;
  const { phase, seats } = screen.visit.view.room;
  const others = seats.filter(({ seat, walter }) => !walter && !screen.visit.seats.includes(seat));
  return phase === "playing" && others.length > 0;
}

/** What the first page knew of the server holds until that answers.
 * @param {import("../state/visit.js").Visit} visit */
const waitOf = (visit) =>
  state.isServerLost.value && visit.health === "ok" && !visit.isAnswered
    ? { health: /** @type {const} */ ("lost") }
    : visit;

function CurrentScreen() {
  const screen = state.screen.value;
  const before = useRef(screen);
  const isMissed = useMemo(() => screen.name === "home" && isMissedAt(before.current), [screen]);
  before.current = screen;
  switch (screen.name) {
    case "home":
      return <Home isMissed={isMissed} />;
    case "entering":
      return <Entering visit={waitOf(screen.visit)} instead={screen.instead} />;
    case "room":
      return screen.visit.isAtTable ? <Play screen={screen} /> : <Lobby screen={screen} />;
    case "tournament":
      return <Tournament key={screen.id} screen={screen} />;
    case "farewell":
      return <Farewell refusal={screen.refusal} />;
  }
}

export function App() {
  const hasDialog = state.dialogs.value.length > 0;
  const screen = state.screen.value;
  const line = screen.name === "tournament" ? screen.stay.value : currentVisit();
  return (
    <>
      <CurrentScreen />
      <div id="notices">
        <HealthNotice health={line?.health ?? "ok"} />
        {!hasDialog && <Toast />}
        <LateStorageNotice />
      </div>
      {!hasDialog && <TapShield />}
      <Announcements />
      <Dialogs />
    </>
  );
}
