import { words } from "../words.js";
import { button, element, iconButton } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = element(
    "dialog",
    { class: "paper", "aria-label": title },
    element(
      "div",
      "dialog-head",
      element("h2", {}, title),
      iconButton(words.close, "close", () => dialog.close()),
    ),
    element("div", { class: "dialog-body stack", tabindex: 0 }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Asks before something that cannot be undone. @param {string} action @param {string} question @param {() => void} act */
export function confirmFirst(action, question, act) {
  const agree = () => {
    closeDialogs();
    act();
  };
  const choices = element(
    "div",
    "row",
    button(words.cancel, () => dialog.close()),
    button(action, agree, { look: "primary" }),
  );
  const dialog = openDialog(action, element("p", {}, question), choices);
}
