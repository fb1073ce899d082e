// Building the page. Text only ever goes in as text.

import { icon } from "../art/icons.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} [attributes] A string is the class; `onx` is a handler.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(
    typeof attributes === "string" ? { class: attributes } : attributes,
  )) {
    if (name.startsWith("on")) Reflect.set(node, name, value);
    else if (value || value === 0) node.setAttribute(name, value === true ? "" : String(value));
  }
  fill(node, ...children);
  return node;
}

/** @param {Element} node @param {Child[]} children */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {string} label @param {(event: MouseEvent) => void} onclick
 * @param {{icon?: import("../art/icons.js").IconName, look?: string}} [options]
 */
export function button(label, onclick, { icon: name, look = "" } = {}) {
  const attributes = { type: "button", class: `button ${look}`, onclick };
  return element("button", attributes, name && icon(name), element("span", {}, label));
}

/** @param {string} label @param {import("../art/icons.js").IconName} name @param {(event: MouseEvent) => void} onclick */
export function iconButton(label, name, onclick) {
  return element(
    "button",
    { type: "button", class: "button round", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/** Words for screen readers alone. @param {string} text */
export const unseen = (text) => element("span", "unseen", text);

/** A player's name, in whatever direction it runs. @param {string} name */
export const playerName = (name) => element("bdi", "name", name);

/**
 * A part of the page that is built again only when what it shows has changed, so that updates
 * from the room do not disturb a finger or the keyboard's focus.
 * @param {HTMLElement} node
 */
export function region(node) {
  let shown = "";
  return {
    node,
    /** @param {unknown} data All that `build` depends on. @param {() => Child[]} build */
    show(data, build) {
      const next = JSON.stringify([data]);
      if (next === shown) return;
      shown = next;
      const focused = node.contains(document.activeElement) ? document.activeElement : null;
      fill(node, ...build());
      if (!focused) return;
      const controls = [...node.querySelectorAll("button")];
      (controls.find((control) => control.isEqualNode(focused)) ?? controls[0])?.focus();
    },
  };
}
