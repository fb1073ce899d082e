// The buttons that every screen has.

import { iconButton } from "../draw/dom.js";
import { whenLoaded } from "../draw/notices.js";
import { words } from "../words.js";

/** @import { Visit } from "../state/visit.js" */

/** @param {Visit} [visit] */
export const openSettings = (visit) =>
  whenLoaded(import("../dialogs/settings.js"), ({ showSettings }) => showSettings(visit));

export const openRules = () =>
  whenLoaded(import("../dialogs/rules.js"), ({ showRules }) => showRules());

/** @param {Visit} [visit] */
export const settingsButton = (visit) =>
  iconButton(words.settingsButton, "sliders", () => openSettings(visit));

export const rulesButton = () => iconButton(words.rulesButton, "question", openRules);

/** @param {() => void} goHome */
export const homeButton = (goHome) => iconButton(words.homeButton, "home", goHome);
