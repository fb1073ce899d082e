// Reads aloud. All that waits to be said is about the step on the table: the next step drops it,
// all but who took the cards.

import { computed, effect, signal } from "@preact/signals";

import { preferences } from "../device/preferences.js";
import { language } from "../words/t.js";
import { voiceFor } from "./voices.js";

const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
const voices = signal(synthesis?.getVoices() ?? []);
if (synthesis) synthesis.onvoiceschanged = () => (voices.value = synthesis.getVoices());

/** Undefined if the device has none for the page's language. */
export const voice = computed(() => voiceFor(voices.value, language(), navigator.languages));
const reader = computed(() => (preferences.value.readAloud ? voice.value : undefined));

// A voice may never say that it has finished.
const LONGEST_WHOLE_MS = 5000;

/** @type {{words: () => string, isWhole: boolean}[]} */
let waiting = [];
/** @type {SpeechSynthesisUtterance | null} Held, because one that is collected never ends. */
let speaking = null;
let sparedUntil = 0;

/** Says something after what is being said. A function is asked for its words when their turn
 * comes, and may have none by then. @param {string | (() => string)} words
 * @param {{isWhole?: boolean}} [manner] A whole line is not cut short by the next step. */
export function say(words, { isWhole = false } = {}) {
  if (!reader.peek()) return;
  waiting.push({ words: typeof words === "string" ? () => words : words, isWhole });
  if (!speaking) sayNext();
}

/** Says something at once, in place of all else. @param {string} text */
export function interject(text) {
  hush();
  say(text);
}

const isSpared = () => speaking !== null && performance.now() < sparedUntil;

/** Drops all that is left to say, but for one whole line, which is finished or begun at once. */
export function wrapUp() {
  const whole = waiting.find(({ isWhole, words }) => isWhole && words());
  if (isSpared()) return void (waiting = []);
  hush();
  if (whole) say(whole.words, whole);
}

export function hush() {
  waiting = [];
  if (!speaking) return;
  speaking = null;
  synthesis?.cancel();
}

function sayNext() {
  speaking = null;
  let text = "";
  for (let line; !text && (line = waiting.shift());) {
    text = line.words();
    sparedUntil = line.isWhole ? performance.now() + LONGEST_WHOLE_MS : 0;
  }
  const chosen = reader.peek();
  if (!text || !chosen) return;
  const utterance = (speaking = new SpeechSynthesisUtterance(text));
  Object.assign(utterance, { voice: chosen, lang: chosen.lang });
  utterance.onend = utterance.onerror = () => speaking === utterance && sayNext();
  synthesis?.speak(utterance);
}

effect(() => void (reader.value || hush()));
// Safari lets a page speak only once it has done so in answer to a tap.
addEventListener("click", () => speaking || say(" "), { once: true, capture: true });
