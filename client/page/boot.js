// Runs before the page's other files arrive, and loads the page again if one of them does not.
// When the tries run out, index.html's own sentence is left on show.

import polyfillPaths from "built:polyfills";

import { getHeadStart } from "./app/head-start.js";
import { wantedLanguage } from "./language/wanted.js";
import { mendFiles } from "./loading/mend.js";
import { loadOldStylesIfNeeded } from "./old-styles/load.js";
import { neededPolyfills } from "./polyfills/needed.js";
import { sayTooOld } from "./polyfills/too-old.js";

const TRIES = "wartable.load-tries";
const MOST_TRIES = 3;
const RETRY_MS = 700;
const NEEDED = "script, [rel=stylesheet]:not([data-on-demand])";

let failed = false;

/** @param {Event} event */
function retry({ target }) {
  const isNeeded = target instanceof Element && target.matches(NEEDED);
  if (failed || !isNeeded) return;
  failed = true;
  const tries = Number(history.state?.[TRIES] ?? 0) + 1;
  history.replaceState({ ...history.state, [TRIES]: tries % MOST_TRIES }, "");
  const reload = () => location.reload();
  setTimeout(() => mendFiles().then(() => tries < MOST_TRIES && reload()), RETRY_MS * tries);
  // An earlier version's worker may have kept a false file, and the one that replaces it has not.
  navigator.serviceWorker?.addEventListener("controllerchange", reload);
  document.documentElement.dataset.load = "failed";
}

/** A filter's own page in place of a stylesheet counts as loaded. @param {Event} event */
function failIfEmpty({ target }) {
  if (target instanceof HTMLLinkElement && target.sheet?.cssRules.length === 0)
    target.dispatchEvent(new Event("error"));
}

addEventListener("error", retry, { capture: true });
document.addEventListener("load", failIfEmpty, { capture: true });
getHeadStart();

const polyfills = neededPolyfills();
if (polyfills.length) {
  // No other way of adding a script makes the page's own wait for it.
  for (const name of polyfills)
    document.write(`<script src="${polyfillPaths[name]}" data-old></script>`);
  addEventListener("error", ({ error }) => {
    // A browser is too old only if it cannot read the page's script.
    if (error instanceof SyntaxError && document.getElementById("not-loaded")) sayTooOld();
  });
} else {
  // The words then travel beside the script, and not after it.
  const preload = { rel: "modulepreload", href: wantedLanguage().catalogue };
  document.head.append(Object.assign(document.createElement("link"), preload));
}
loadOldStylesIfNeeded();
