// Browsers that are far older than the page run this, so it must stay in the JavaScript of 2009.

export function sayTooOld() {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
  /** @type {HTMLElement} */ (document.getElementById("not-loaded")).style.display = "none";
}
