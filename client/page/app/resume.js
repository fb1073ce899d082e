// After the page has renewed itself, goes back to what the person was doing.

import { signal } from "@preact/signals";

import { show } from "../state/navigation.js";
import { nameOf } from "../state/renewal.js";
import { textBoxes } from "./note.js";

const LOOK_EVERY_MS = 50;
const LOOKS = 200;

const aMoment = () => new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));

/** Each box gets its text when it appears, which may be after the person has unfolded something.
 * @param {Map<string, string>} typed */
function typeAgain(typed) {
  const observer = new MutationObserver(fill);
  function fill() {
    for (const box of textBoxes()) {
      const text = typed.get(nameOf(box));
      if (text === undefined) continue;
      typed.delete(nameOf(box));
      box.value = text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (!typed.size) observer.disconnect();
  }
  observer.observe(document.body, { childList: true, subtree: true });
  fill();
}

/** Only if no other has that name, since it might then be another person's.
 * @param {string} name @param {number} depth How many dialogs were open at the time. */
function buttonNamed(name, depth) {
  const place = depth ? document.querySelectorAll("dialog")[depth - 1] : document;
  const buttons = [...(place?.querySelectorAll("button") ?? [])];
  const found = buttons.filter((button) => nameOf(button) === name && !button.disabled);
  return found.length === 1 ? found[0] : undefined;
}

/** @param {string[]} names Each but the last opens the dialog that holds the next. */
async function pressAgain(names) {
  let hasMovedOn = false;
  addEventListener("click", ({ isTrusted }) => (hasMovedOn ||= isTrusted), true);
  for (const [depth, name] of names.entries()) {
    if (!name) return;
    let button;
    for (let looks = 0; !button; looks++) {
      await aMoment();
      if (hasMovedOn || looks > LOOKS) return;
      button = buttonNamed(name, depth);
    }
    button.click();
  }
}

/** @param {import("./note.js").Note} note @param {() => Promise<unknown>} untilUsable */
export async function resume({ dialogs, typed, pressed, tournament }, untilUsable) {
  if (tournament) show({ ...tournament, id: 0, stay: signal(null) });
  typeAgain(new Map(typed));
  await untilUsable();
  await pressAgain([...dialogs, pressed]);
}
