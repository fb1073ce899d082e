// Hands the arrow keys to remote.js, which is fetched when the first of them is pressed.

import { whenLoaded } from "../state/on-demand.js";

/** @type {{moveFocus: (key: string) => boolean} | undefined} */
let remote;

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  // OK with nothing to press shows where the focus starts. On the table it flips a card.
  const isIdle = key === "Enter" && target.matches("body, #screen > :not(.play):not(dialog)");
  const arrow = isIdle ? "ArrowDown" : key;
  if (!arrow?.startsWith("Arrow")) return;
  if (remote) return void (remote.moveFocus(arrow) && event.preventDefault());
  // A field has this first key for itself.
  const isInField = target.matches("input, select, textarea");
  if (!isInField) event.preventDefault();
  whenLoaded(import("./remote.js"), (loaded) => {
    remote = loaded;
    if (!isInField) loaded.moveFocus(arrow);
  });
}

export const followArrows = () => addEventListener("keydown", press);
