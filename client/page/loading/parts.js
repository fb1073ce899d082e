// A part of the page is a module that is fetched on demand, with the words and styles that only it
// needs. The build makes each `import("./it.js")` wait for those too.

import stylesOf from "built:parts";

import { addMessages, setLanguage } from "../words/t.js";

/** The parts that have been asked for, whose words must follow a change of language.
 * @type {Set<string>} */
const inUse = new Set();
/** Where the page's language has each part's words. @type {Record<string, string>} */
let wordsOf = {};
let latestLanguage = "";
/** @type {Map<string, number>} */
const failures = new Map();
/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** A browser never fetches a module's address again once it has failed. @param {string} path */
function fetchModule(path) {
  const tries = failures.get(path) ?? 0;
  return import(new URL(path + (tries ? `?try=${tries}` : ""), location.href).href).catch(
    (error) => {
      failures.set(path, tries + 1);
      throw error;
    },
  );
}

/** @param {string | undefined} path A part may have no words of its own. */
const fetchWords = async (path) => (path ? (await fetchModule(path)).default : {});

/**
 * Changes every word at once, or none if a file fails. Of several calls at once, the last one holds.
 * @param {string} code @param {string} catalogue The path of the first screen's words.
 * @returns {Promise<boolean>} Whether this call was the last.
 */
export async function loadLanguage(code, catalogue) {
  latestLanguage = code;
  const first = await fetchModule(catalogue);
  const messages = { ...first.default };
  // Another part may be asked for while these are on their way.
  for (let fetched = 0; fetched < inUse.size;) {
    fetched = inUse.size;
    const parts = await Promise.all([...inUse].map((part) => fetchWords(first.parts[part])));
    Object.assign(messages, ...parts);
  }
  if (code !== latestLanguage) return false;
  wordsOf = first.parts;
  setLanguage(code, messages);
  return true;
}

/** @param {string} part */
async function loadWords(part) {
  inUse.add(part);
  const asked = wordsOf;
  const messages = await fetchWords(asked[part]);
  // A language that came meanwhile has brought its own.
  if (asked === wordsOf) addMessages(messages);
}

/** @param {string} href */
function addStylesheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  link.dataset.onDemand = "";
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      stylesheets.delete(href);
      reject(new Error(`${href} did not arrive.`));
    };
    document.head.append(link);
  });
}

/** @param {string} href */
function loadStylesheet(href) {
  if (!stylesheets.has(href)) stylesheets.set(href, addStylesheet(href));
  return stylesheets.get(href);
}

/** @param {string} part */
const loadWordsAndStyles = (part) =>
  Promise.all([loadWords(part), ...stylesOf[part].map(loadStylesheet)]);

/** @template Module @param {string} part @param {Promise<Module>} loading */
export async function withWordsAndStyles(part, loading) {
  const [module] = await Promise.all([loading, loadWordsAndStyles(part)]);
  return module;
}

/** Whoever needs one that failed will try again, and say so. */
export function loadEveryPart() {
  const paths = document.querySelector("meta[name=wartable-rest]")?.getAttribute("content") ?? "";
  return Promise.allSettled([
    ...paths.split(" ").map((path) => import(new URL(path, location.href).href)),
    ...Object.keys(stylesOf).map(loadWordsAndStyles),
  ]);
}
