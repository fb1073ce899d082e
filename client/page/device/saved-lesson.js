// What a shared device knows of the lesson that is on. It is apart from the saved tournaments, so
// that it never reaches the cookie or the first page, and none of it outlasts the lesson.

import { wallClockMs } from "./clock.js";
import { load, loadList, store } from "./storage.js";

/** @typedef {{code: string, word: string, endsAtMs: number, key?: string}} SavedLesson */

/** @param {string} code @returns {SavedLesson | null} */
export const savedLesson = (code) => (load("lesson")?.code === code ? load("lesson") : null);

/** Whoever was here before goes, with their answers. @param {SavedLesson | null} lesson */
export function replaceLesson(lesson) {
  const code = load("lesson")?.code;
  for (const name of code ? ["practice", "questions"] : []) {
    const others = loadList(name).filter(({ tournament }) => tournament !== code);
    store(name, others.length ? others : null);
  }
  store("lesson", lesson);
}

/** For a page that was closed before the bell. */
export function forgetPastLesson() {
  if (load("lesson")?.endsAtMs < wallClockMs()) replaceLesson(null);
}
