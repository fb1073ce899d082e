// Decides which screen the address means, and holds the one visit that is open.

import { closeDialogs } from "./draw/dialog.js";
import { fill } from "./draw/dom.js";
import { landmark, report, showHealth } from "./draw/notices.js";
import { unlockSoundOnFirstTap } from "./motion/sound.js";
import { Refusal } from "./net/line.js";
import { homeScreen } from "./screens/home.js";
import { enteringScreen, farewellScreen } from "./screens/interlude.js";
import { RoomScreen } from "./screens/room.js";
import { createRoom, enterRoom, playWalter, watchRoom } from "./state/arrival.js";
import { isCode, ownPage, readLink, roomQuery } from "./state/links.js";
import { prefer, preferences } from "./state/preferences.js";
import { saveKey } from "./state/saved-seats.js";
import { Visit } from "./state/visit.js";
import { words } from "./words.js";

/** @import { RoomLink } from "./state/links.js" */

let leaveScreen = () => {};

/** @param {HTMLElement} screen */
function show(screen) {
  leaveScreen();
  leaveScreen = () => {};
  closeDialogs();
  showHealth(true);
  fill(landmark("screen"), screen);
}

/** @param {string} query */
function setAddress(query) {
  // A step from one room's address to another's is no step for the Back button.
  if (query && location.search) history.replaceState(history.state, "", ownPage() + query);
  else if (query !== location.search) history.pushState(history.state, "", ownPage() + query);
}

function goHome() {
  setAddress("");
  show(
    homeScreen({
      playWalter: () => visitRoom(playWalter),
      playFriends: () => visitRoom(createRoom),
      open: openLink,
    }),
  );
}

/** @param {Refusal} refusal */
const sayFarewell = (refusal) =>
  refusal.code === "left" ? goHome() : show(farewellScreen(refusal, goHome));

/** @param {(visit: Visit) => Promise<unknown>} arrive @param {boolean} [cameToWatch] */
async function visitRoom(arrive, cameToWatch = false) {
  const visit = new Visit();
  show(enteringScreen(goHome));
  leaveScreen = () => visit.close();
  visit.listener = { onChange: () => showHealth(visit.healthy) };
  // The friendly name that was filled in is now the one that others know.
  prefer({ name: preferences.name });
  try {
    const disappointment = await arrive(visit);
    if (visit.closed) return;
    const screen = new RoomScreen(visit, cameToWatch, goHome);
    leaveScreen = () => {};
    show(screen.node);
    leaveScreen = () => {
      screen.close();
      visit.close();
    };
    const { code } = visit.view.room;
    setAddress(roomQuery(code, cameToWatch));
    // Someone who came to watch and sits down must find their seat after a reload.
    const onSeat = () => setAddress(roomQuery(code));
    screen.open(arrive === playWalter, { onSeat, onEnd: sayFarewell });
    if (disappointment) report(disappointment);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!visit.closed) sayFarewell(error);
  }
}

/** @param {RoomLink} link @param {string} [name] Only a tap gives one: no link seats anyone by itself. */
function openLink({ code, watch, keys }, name) {
  if (!isCode(code)) return sayFarewell(new Refusal("no_such_room"));
  for (const key of keys) saveKey(code, key);
  // This also takes any key out of the address, where it could be shared by mistake.
  setAddress(roomQuery(code, watch));
  visitRoom((visit) => (watch ? watchRoom(visit, code) : enterRoom(visit, code, name)), watch);
}

function followAddress() {
  const link = readLink(location.href);
  if (link) openLink(link);
  else goHome();
}

document.documentElement.lang = words.language;
document.documentElement.dataset.felt = preferences.felt;
unlockSoundOnFirstTap();
addEventListener("popstate", followAddress);
followAddress();
