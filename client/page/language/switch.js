// Fetches one language's catalogue, and puts the page into it.

import { effect } from "@preact/signals";
import languages from "built:languages";

import { preferences } from "../device/preferences.js";
import { loadLanguage } from "../loading/parts.js";
import { whenLoaded } from "../state/on-demand.js";
import { language, t } from "../words/t.js";
import { wantedLanguage } from "./wanted.js";

/** @typedef {(typeof languages)[number]} Language */

/** Of several calls at once, the last one holds. @param {Language} to */
export async function switchLanguage({ code, catalogue, manifest }) {
  if (!(await loadLanguage(code, catalogue))) return;
  Object.assign(document.documentElement, { lang: code, dir: t("language.direction") });
  document.querySelector("link[rel=manifest]")?.setAttribute("href", manifest);
}

/** With no network there is only the language that the service worker has kept. */
export function loadFirstLanguage() {
  const worker = navigator.serviceWorker?.controller?.scriptURL;
  const kept = languages.find(({ code }) => worker?.endsWith(`?language=${code}`));
  return switchLanguage(wantedLanguage()).catch((error) =>
    kept ? switchLanguage(kept) : Promise.reject(error),
  );
}

/** Follows a pick in another tab, and a change in the browser's own settings. */
export function followLanguage() {
  const follow = () => {
    const wanted = wantedLanguage();
    if (wanted.code !== language()) whenLoaded(switchLanguage(wanted), () => {});
  };
  let picked = preferences.peek().language;
  effect(() => {
    if (picked === preferences.value.language) return;
    picked = preferences.value.language;
    follow();
  });
  addEventListener("languagechange", follow);
}
