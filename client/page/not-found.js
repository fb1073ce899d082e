// The server writes not-found.html in the browser's language. Only the device knows of a picked one.

import { load } from "./device/storage.js";

const root = document.documentElement;
const lang = load("preferences")?.language;
/** @type {Record<string, string> | undefined} */
const words = JSON.parse(root.dataset.words ?? "{}")[lang];

if (words) {
  Object.assign(root, { lang, dir: words["language.direction"] });
  document.title = words["site.notFound.title"];
  for (const node of document.querySelectorAll("[data-says]"))
    node.textContent = words[node.getAttribute("data-says") ?? ""];
}
