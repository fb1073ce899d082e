import { EMOTES } from "../art/icons.js";
import { element, iconButton } from "../draw/dom.js";
import { report } from "../draw/notices.js";
import { words } from "../words.js";

/** A button that opens a row of faces. There is no other way to talk. @param {import("../state/visit.js").Visit} visit */
export function emotePicker(visit) {
  const faces = Object.entries(EMOTES).map(([emote, face]) => {
    const onclick = () => {
      setOpen(false);
      opener.focus();
      visit.ask({ type: "emote", emote }, visit.seats[0]).catch(report);
    };
    return element(
      "button",
      { type: "button", "aria-label": words.table.emotes[emote], onclick },
      face,
    );
  });
  const tray = element("div", "emote-tray", ...faces);
  const opener = iconButton(words.table.emote, "smile", () => setOpen(Boolean(tray.hidden)));
  /** @param {boolean} open */
  function setOpen(open) {
    tray.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }
  setOpen(false);
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
    void (key === "Escape" && setOpen(false));
  return element("div", { class: "emote-picker", onkeydown }, opener, tray);
}
