// Runs before the page's other files arrive, and loads the page again if one of them does not.
// When the tries run out, index.html's own sentence is left on show.

import { wantedLanguage } from "./language/wanted.js";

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
  if (tries < MOST_TRIES) setTimeout(() => location.reload(), RETRY_MS * tries);
  document.documentElement.dataset.load = "failed";
}

addEventListener("error", retry, { capture: true });

// The words then travel beside the script, and not after it.
const preload = { rel: "modulepreload", href: wantedLanguage().catalogue };
document.head.append(Object.assign(document.createElement("link"), preload));

// An invite can be read in any font, so there it must not hold up the script.
if (!location.search) document.getElementById("font")?.setAttribute("rel", "preload");
