import { presses } from "./renewal.js";
import { state } from "./state.js";

let lastId = 0;

/**
 * Give it what the dialog is about (a visit, a seat's number) and never a copy of a view, so that
 * it reads the state for itself and cannot go stale.
 * @template {object} Props
 * @param {import("preact").ComponentType<Props>} View It draws a `<Dialog>`.
 * @param {Props} props
 */
export function openDialog(View, props) {
  const others = state.dialogs.peek().filter((open) => open.View !== View);
  state.dialogs.value = [...others, { id: ++lastId, View, props, opener: presses.running }];
}

/** @param {number} id */
export function closeDialog(id) {
  state.dialogs.value = state.dialogs.peek().filter((open) => open.id !== id);
}

export function closeDialogs() {
  state.dialogs.value = [];
}
