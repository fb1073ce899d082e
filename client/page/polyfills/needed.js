// Which files of polyfills this browser needs. A browser of 2023 or later needs none.

/** Chrome 104, Safari 15.4 and Firefox 104 are the first to have all three, and all the rest. */
const isModern = () =>
  "findLast" in Array.prototype && "HTMLDialogElement" in window && CSS.supports("scale", "1");

/** Their names, in the order in which they must run. Ask before any of them has. */
export function neededPolyfills() {
  if (isModern()) return [];
  return "ListFormat" in Intl && "Locale" in Intl ? ["polyfills"] : ["polyfills", "intl"];
}
