// Only a browser that cannot read the page's stylesheets loads this. It keeps up what the rewritten
// ones cannot say for themselves, before each frame in which the page has changed.

import "focus-visible";

import left from "built:old-styles";
import cssHasPseudo from "css-has-pseudo/browser";

import { settleComparisons } from "./comparisons.js";
import { hasFlexGap, imitateGaps } from "./gaps.js";
import { setVariable } from "./variables.js";

const root = document.documentElement;
const lacksFlexGap = !hasFlexGap();
let sheet = /** @type {Element} */ (document.querySelector("link[data-old]"));
let isDue = false;

const followHas = () => cssHasPseudo(document, { forcePolyfill: true });

/** The sheet for the other direction goes only once this one has come. */
function followDirection() {
  const href = left.sheets[root.dir];
  if (sheet.getAttribute("href") === href) return;
  const former = sheet;
  function onload() {
    former.remove();
    // In Firefox the library reads a new sheet before its rules have come, and never again.
    followHas();
  }
  sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
  sheet.setAttribute("data-on-demand", "");
  former.after(sheet);
}

function keepUp() {
  isDue = false;
  followDirection();
  setVariable(root, "--dvh", `${innerHeight / 100}px`);
  for (const container of document.querySelectorAll(left.containers)) {
    setVariable(container, "--cqw", `${container.clientWidth / 100}px`);
    setVariable(container, "--cqh", `${container.clientHeight / 100}px`);
  }
  settleComparisons(left.comparisons);
  if (lacksFlexGap) imitateGaps(left.gapped);
}

// What is written here is a change too, so this goes on until nothing more needs writing.
function keepUpSoon() {
  if (!isDue) requestAnimationFrame(keepUp);
  isDue = true;
}

followHas();
new MutationObserver(keepUpSoon).observe(root, {
  subtree: true,
  childList: true,
  characterData: true,
  attributes: true,
});
// At once, since the page's own listeners measure it.
addEventListener("resize", keepUp);
keepUp();
