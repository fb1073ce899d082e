// The server writes not-found.html in the browser's language. Only the device knows of a picked one.

import oldStyles from "built:old-styles-paths";

import { load } from "./device/storage.js";
import { MODERN_STYLES } from "./old-styles/modern.js";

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

// This page does without the script that goes with that sheet, and that would pick the type's size.
if (!CSS.supports(MODERN_STYLES)) {
  root.style.fontSize = "100%";
  const href = document.querySelector("a")?.href + oldStyles[root.dir];
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
