import { confirmFirst, openDialog } from "../draw/dialog.js";
import { button, element } from "../draw/dom.js";
import { invitation, linkBox, qrPicture, unreachableNote } from "../draw/invite.js";
import { report } from "../draw/notices.js";
import { fetchInfo } from "../net/api.js";
import { openRules } from "../screens/bar.js";
import { ownPage, seatLink, sharedPage } from "../state/links.js";
import { FELTS, prefer, preferences } from "../state/preferences.js";
import { words } from "../words.js";
import { segments, toggle } from "./fields.js";
import { gameForm } from "./game-form.js";

/** @import { Visit } from "../state/visit.js" */

function deviceForm() {
  const felt = segments(
    words.settings.felt,
    FELTS.map((name) => [name, words.settings.felts[name] ?? name]),
    (name) => {
      prefer({ felt: String(name) });
      document.documentElement.dataset.felt = preferences.felt;
    },
    { look: "felts" },
  );
  for (const input of felt.node.querySelectorAll("input"))
    input.parentElement?.setAttribute("data-felt", input.value);
  const sound = toggle(words.settings.sound, (on) => prefer({ sound: on }));
  felt.show(preferences.felt);
  sound.show(preferences.sound);
  return element(
    "section",
    "stack",
    element("h3", {}, words.settings.device),
    felt.node,
    sound.node,
  );
}

/** @param {Visit} visit */
async function showHandOver({ view, keys }) {
  const page = sharedPage(await fetchInfo());
  const link = seatLink(page ?? ownPage(), view.room.code, keys);
  openDialog(
    words.settings.handOver,
    element("p", {}, words.settings.handOverHelp),
    page ? qrPicture(link, words.settings.handOverScan) : unreachableNote(),
    linkBox(link),
  );
}

/** @param {Visit} visit */
function roomActions(visit) {
  const text = words.settings;
  const { code, phase } = visit.view.room;
  const seated = visit.seats.length > 0;
  const finish = () => visit.ask({ type: "finish" }).catch(report);
  const leave = () =>
    Promise.all(visit.seats.map((seat) => visit.ask({ type: "leave" }, seat))).catch(report);
  return element(
    "div",
    "row",
    visit.isHost &&
      phase === "playing" &&
      button(text.finish, () => confirmFirst(text.finish, text.finishQuestion, finish), {
        icon: "flag",
      }),
    phase === "playing" &&
      button(text.invite, () => openDialog(text.invite, invitation(code)), { icon: "share" }),
    phase === "playing" && button(words.rulesButton, openRules, { icon: "question" }),
    seated && button(text.handOver, () => showHandOver(visit).catch(report), { icon: "phone" }),
    seated &&
      button(text.leave, () => confirmFirst(text.leave, text.leaveQuestion, leave), {
        icon: "door",
      }),
  );
}

/** @param {Visit} [visit] */
export async function showSettings(visit) {
  const form = gameForm(await fetchInfo(), visit);
  const actions = visit && roomActions(visit);
  // In a game, the things to do come before the rules, which cannot change then.
  const parts =
    visit?.view.room.phase === "playing"
      ? [actions, deviceForm(), form.node]
      : [form.node, deviceForm(), actions];
  const dialog = openDialog(words.settingsButton, ...parts);
  addEventListener("roomchange", form.draw);
  dialog.addEventListener("close", () => removeEventListener("roomchange", form.draw));
}
