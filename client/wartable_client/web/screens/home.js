import { avatar, walter } from "../art/avatars.js";
import { icon } from "../art/icons.js";
import { cardFront } from "../draw/card.js";
import { button, element, setText, unseen } from "../draw/dom.js";
import { nameField } from "../draw/name-form.js";
import { readCodeOrLink } from "../state/links.js";
import { prefer, preferences } from "../state/preferences.js";
import { latelyFinishedRooms, unfinishedRooms } from "../state/saved-seats.js";
import { words } from "../words.js";
import { rulesButton, settingsButton } from "./bar.js";

/** @import { RoomLink } from "../state/links.js" */
/** @import { SavedRoom } from "../state/saved-seats.js" */

/**
 * @typedef {object} Doors
 * @property {() => void} playWalter
 * @property {() => void} playFriends
 * @property {(link: RoomLink, name?: string) => void} open With a name, sits down there.
 */

export function logo() {
  const letters = words.stakeLetters.map((letter) =>
    element("span", "card letter", element("b", {}, letter)),
  );
  const fan = element(
    "span",
    { class: "fan", "aria-hidden": "true" },
    element("span", "mascot", walter()),
    cardFront("KS"),
    cardFront("QH"),
    ...letters,
  );
  return element("h1", "logo", fan, unseen(words.title));
}

/** @param {Doors} doors */
function codeForm(doors) {
  const problem = element("p", { class: "problem", role: "alert" });
  const input = element("input", {
    class: "code-input",
    placeholder: words.home.codeHint,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  /** @param {boolean} watch */
  const enter = (watch) => {
    const link = readCodeOrLink(input.value);
    if (link) return doors.open({ ...link, watch }, watch ? undefined : preferences.name);
    setText(problem, words.home.badCode);
    input.focus();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    enter(false);
  };
  return element(
    "form",
    { class: "code-form", onsubmit },
    element("label", "field", element("span", {}, words.home.codeLabel), input),
    element("button", "button", words.home.join),
    button(words.home.watch, () => enter(true)),
    problem,
  );
}

/** @param {string} heading @param {SavedRoom[]} rooms @param {Doors} doors */
function savedGames(heading, rooms, doors) {
  const games = rooms.map(({ code, names }) => {
    const onclick = () => doors.open({ code, watch: false, keys: [] });
    const label = [
      icon("play"),
      element("span", "name", words.people(names)),
      element("small", {}, code),
    ];
    return element(
      "li",
      {},
      element("button", { type: "button", class: "button saved-game", onclick }, ...label),
    );
  });
  return (
    games.length > 0 &&
    element("section", "paper stack", element("h2", {}, heading), element("ul", "stack", ...games))
  );
}

/** @param {Doors} doors */
export function homeScreen(doors) {
  const name = nameField(words.yourName, preferences.name);
  name.node.addEventListener("input", () => prefer({ name: name.read() }));
  const playWalter = button(words.home.playWalter, doors.playWalter, {
    look: "primary big",
    icon: "play",
  });
  playWalter.append(avatar(5, true));
  const playFriends = button(words.home.playFriends, doors.playFriends, { look: "second big" });
  playFriends.append(element("span", "faces", avatar(0), avatar(1), avatar(2)));
  return element(
    "div",
    "page home",
    element("div", "bar", rulesButton(), settingsButton()),
    element("div", "hero", logo(), element("p", "tagline", words.home.tagline)),
    element(
      "div",
      "stack doors",
      playWalter,
      playFriends,
      savedGames(words.home.unfinished, unfinishedRooms(), doors),
      element("div", "paper stack", name.node, codeForm(doors)),
      savedGames(words.home.finished, latelyFinishedRooms(), doors),
    ),
  );
}
