import { effect } from "@preact/signals";
import { render } from "preact";

import { preferences } from "../device/preferences.js";
import { forgetPastLesson } from "../device/saved-lesson.js";
import { unlockSoundOnFirstTap } from "../device/sound.js";
import { followLanguage } from "../language/switch.js";
import { keepInstallOffer, prepareForNoNetwork, whenIdle } from "../offline/prepare.js";
import { followGameOrRoom } from "../state/linked-game.js";
import { whenLoaded } from "../state/on-demand.js";
import { keepSeatsBackedUp } from "../state/seats-backup.js";
import { currentVisit, state } from "../state/state.js";
import { showEmotes } from "../table/show-emotes.js";
import { followArrows } from "../ui/arrows.js";
import { keepFocusOnNext } from "../ui/focus.js";
import { t } from "../words/t.js";
import { App } from "./app.jsx";
import { letFontIn } from "./head-start.js";
import { Lobby, untilUsable } from "./late-screens.jsx";
import { upgradeBetweenGames } from "./upgrade.js";

export function start() {
  // An invite leads straight to it, so it travels while the page draws and enters the room.
  if (/[?&](room|watch|play)=/.test(location.search)) Lobby.fetchAhead();
  const root = document.documentElement;
  effect(() => {
    root.dataset.felt = preferences.value.felt;
    const names = state.arrivals.value;
    document.title = names.length
      ? t("news.hereTitle", { names, count: names.length })
      : t("common.pageTitle");
  });
  followLanguage();
  // The table shows its own.
  effect(() => {
    const visit = currentVisit();
    return visit && !visit.isAtTable ? showEmotes(visit) : undefined;
  });
  unlockSoundOnFirstTap();
  forgetPastLesson();
  keepSeatsBackedUp();
  addEventListener("popstate", followGameOrRoom);
  if (new URLSearchParams(location.search).has("privacy"))
    whenLoaded(import("../classroom/privacy.jsx"), ({ openPrivacy }) => openPrivacy());
  else followGameOrRoom();
  // The request to enter goes first, so that the page is drawn while that travels.
  if (state.screen.value.name === "entering") setTimeout(draw);
  else draw();
}

function draw() {
  const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
  keepFocusOnNext(screen);
  followArrows();
  render(<App />, screen);
  document.getElementById("not-loaded")?.remove();
  upgradeBetweenGames();
  keepInstallOffer();
  // A browser that waits for a slow line counts as idle.
  untilUsable().then(() => {
    letFontIn();
    whenIdle(() => {
      // The results should follow a last battle with no wait.
      Lobby.fetchAhead();
      prepareForNoNetwork();
    });
  });
}
