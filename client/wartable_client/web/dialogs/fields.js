// Form controls, most of them made from the server's declarations of rules and settings.

import { element } from "../draw/dom.js";
import { isInSeconds, valueLabel } from "../draw/rules-summary.js";
import { words } from "../words.js";

/** @import { Option, Value } from "../net/protocol.js" */
/** @typedef {{node: HTMLElement, show: (value: Value, disabled?: boolean) => void}} Field */

const MOST_SEGMENTS = 4;
const USUAL_SECONDS = [10, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600];

/**
 * @param {string} label @param {[Value, string][]} choices @param {(value: Value) => void} choose
 * @param {{description?: string, look?: string}} [options] @returns {Field}
 */
export function segments(label, choices, choose, { description, look = "" } = {}) {
  const inputs = choices.map(([value]) =>
    element("input", {
      type: "radio",
      name: label,
      value: String(value),
      onchange: () => choose(value),
    }),
  );
  const labels = choices.map(([, text], index) =>
    element("label", {}, inputs[index], element("span", {}, text)),
  );
  const node = element(
    "fieldset",
    {},
    element("legend", {}, label),
    description && element("p", "aside", description),
    element("div", `segments ${look}`, ...labels),
  );
  return {
    node,
    show(value, disabled = false) {
      node.disabled = disabled;
      inputs.forEach((input, index) => (input.checked = choices[index][0] === value));
    },
  };
}

/** @param {string} label @param {string | undefined} description @param {HTMLElement} control */
const labelled = (label, description, control) =>
  element(
    "label",
    "option",
    element(
      "span",
      {},
      element("b", {}, label),
      description && element("span", "aside", description),
    ),
    control,
  );

/** @param {string} label @param {(value: boolean) => void} choose @param {string} [description] @returns {Field} */
export function toggle(label, choose, description) {
  const input = element("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => choose(input.checked),
  });
  return {
    node: labelled(label, description, input),
    show: (value, disabled = false) => Object.assign(input, { checked: value, disabled }),
  };
}

/** @param {Option} option @param {(value: Value) => void} choose @returns {Field} */
function durationMenu(option, choose) {
  const menu = element("select", {
    onchange: () => choose(menu.value ? Number(menu.value) : null),
  });
  const usual = USUAL_SECONDS.filter(
    (seconds) => seconds >= (option.minimum ?? 0) && seconds <= (option.maximum ?? Infinity),
  );
  /** @param {Value} value */
  const entry = (value) => element("option", { value: value ?? true }, valueLabel(option, value));
  menu.append(...[...(option.optional ? [null] : []), ...usual].map(entry));
  return {
    node: labelled(option.label, option.description, menu),
    show(value, disabled = false) {
      const text = String(value ?? "");
      if (![...menu.options].some((each) => each.value === text)) menu.append(entry(value));
      Object.assign(menu, { value: text, disabled });
    },
  };
}

/** @param {Option} option @param {(value: Value) => void} choose @returns {Field} */
function numberBox({ label, description, minimum, maximum, optional }, choose) {
  const onchange = () => input.reportValidity() && choose(input.value ? Number(input.value) : null);
  const input = element("input", {
    type: "number",
    inputmode: "numeric",
    min: minimum,
    max: maximum,
    required: !optional,
    placeholder: words.settings.none,
    onchange,
  });
  return {
    node: labelled(label, description, input),
    show(value, disabled = false) {
      input.disabled = disabled;
      if (document.activeElement !== input) input.value = String(value ?? "");
    },
  };
}

/** @param {Option} option @param {(value: Value) => void} choose @returns {Field} */
export function optionField(option, choose) {
  const { kind, label, description, minimum, maximum } = option;
  if (kind === "flag") return toggle(label, choose, description);
  const span = (maximum ?? Infinity) - (minimum ?? 0) + 1;
  if (kind === "number" && (option.optional || span > MOST_SEGMENTS))
    return (isInSeconds(option) ? durationMenu : numberBox)(option, choose);
  const values =
    kind === "choice"
      ? option.choices
      : Array.from({ length: span }, (_, index) => (minimum ?? 0) + index);
  return segments(
    label,
    values.map((value) => [value, valueLabel(option, value)]),
    choose,
    { description },
  );
}
