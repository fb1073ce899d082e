import { icon } from "../art/icons.js";
import { tidyName } from "../state/preferences.js";
import { element } from "./dom.js";

/** A box with a name already in it, which is what counts if it is left empty.
 * @param {string} label @param {string} suggestion */
export function nameField(label, suggestion) {
  const input = element("input", {
    value: suggestion,
    placeholder: suggestion,
    dir: "auto",
    autocomplete: "off",
    spellcheck: "false",
    onfocus: () => input.select(),
    onchange: () => (input.value = read()),
  });
  const read = () => tidyName(input.value) || suggestion;
  return { node: element("label", "field", element("span", {}, label), input), read };
}

/** @param {string} label @param {string} suggestion @param {string} action @param {(name: string) => Promise<unknown>} submit */
export function nameForm(label, suggestion, action, submit) {
  const field = nameField(label, suggestion);
  const go = element("button", "button primary big", icon("play"), action);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    // An impatient second tap must not take a second seat.
    go.disabled = true;
    submit(field.read()).finally(() => (go.disabled = false));
  };
  return element("form", { class: "stack", onsubmit }, field.node, go);
}
