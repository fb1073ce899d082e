// boot.js asks this too, so it uses nothing but the device's storage.

import languages from "built:languages";

import { load } from "../device/storage.js";
import { bestLanguage } from "./match.js";

/** The one that was picked on this device, or else the browser's. */
export const wantedLanguage = () =>
  languages.find(({ code }) => code === load("preferences")?.language) ??
  bestLanguage(navigator.languages, languages);
