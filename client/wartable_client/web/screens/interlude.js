// The screens before a room and after one.

import { walter } from "../art/avatars.js";
import { button, element } from "../draw/dom.js";
import { words } from "../words.js";

/** @param {string} heading @param {import("../draw/dom.js").Child[]} rest */
const interlude = (heading, ...rest) =>
  element(
    "div",
    "page interlude",
    element("span", "mascot", walter()),
    element("div", "paper stack", element("h1", {}, heading), ...rest),
  );

/** @param {() => void} goHome */
export function enteringScreen(goHome) {
  const screen = interlude(words.entering, button(words.homeButton, goHome, { icon: "home" }));
  screen.classList.add("entering");
  return screen;
}

/** @param {import("../net/line.js").Refusal} refusal @param {() => void} goHome */
export function farewellScreen({ code, message }, goHome) {
  const [heading, sentence] = words.farewells[code] ?? [
    words.cannotEnter,
    words.troubles[code] ?? message,
  ];
  return interlude(
    heading,
    element("p", {}, sentence),
    button(words.homeButton, goHome, { icon: "home", look: "primary big" }),
  );
}
