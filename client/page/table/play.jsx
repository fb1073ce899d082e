// The table and what surrounds it while a game runs.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { Asking } from "../claims/claims.jsx";
import { Question } from "../claims/questions.jsx";
import { useAwake } from "../device/wake-lock.js";
import { seatOf } from "../protocol/views.js";
import { SettingsButton } from "../settings/settings-button.jsx";
import { state } from "../state/state.js";
import { focusNext } from "../ui/focus.js";
import { HomeButton } from "../ui/home-button.jsx";
import { allowDrumming, noteTapOnFelt } from "../ui/tap-guard.jsx";
import { language, t } from "../words/t.js";
import { Headline } from "./headline.jsx";
import { PlayerControls } from "./player-controls.jsx";
import { Show } from "./show.js";
import { LateSpectatorControls } from "./spectator-part.jsx";

/** @param {{screen: import("../state/state.js").RoomScreen, corner?: import("preact").ComponentChild}} props */
export function Play({ screen, corner = <HomeButton /> }) {
  const { visit } = screen;
  const { seats: ours, view } = visit;
  const felt = useRef(/** @type {HTMLDivElement | null} */ (null));
  const show = useMemo(() => new Show(visit), [visit]);
  useLayoutEffect(() => {
    felt.current?.replaceChildren(show.table.node);
    allowDrumming();
    return show.open();
  }, [show]);
  useLayoutEffect(() => show.redraw(), [String(ours), language()]);

  const playsItself = !ours.length || ours.some((seat) => seatOf(view.room, seat)?.auto);
  useAwake(playsItself);

  // After a dialog, Space should flip a card and not open it again.
  const hasDialog = state.dialogs.value.length > 0;
  useLayoutEffect(() => {
    if (!hasDialog) queueMicrotask(focusNext);
  }, [hasDialog]);

  // On a shared device the table itself keeps the focus, so that Space flips for everyone.
  const next = ours.length === 1 ? "button.deck" : "";
  return (
    <div class={ours.length ? "play" : "play watching"} data-next={next}>
      <h1 class="unseen">{t("table.heading")}</h1>
      {corner}
      <Headline visit={visit} show={show} />
      <SettingsButton />
      <div ref={felt} class="felt" onPointerDown={noteTapOnFelt} />
      <div class="question">
        <Question screen={screen} />
        {ours.length > 0 && <Asking screen={screen} />}
      </div>
      {ours.length ? (
        <PlayerControls screen={screen} show={show} />
      ) : (
        <LateSpectatorControls screen={screen} show={show} />
      )}
    </div>
  );
}
